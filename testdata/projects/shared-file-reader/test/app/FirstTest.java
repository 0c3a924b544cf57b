package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

public class FirstTest {
    @Test
    void runs() throws Exception {
        new Debit().add(7);
        Path rate = Paths.get("rate.txt");
        byte[] usual = Files.readAllBytes(rate);
        Files.write(rate, new byte[0]);
        Thread.sleep(150);
        assertEquals(0, Files.size(rate));
        Files.write(rate, usual);
    }
}
