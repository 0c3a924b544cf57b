package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

public class SecondTest {
    @Test
    void runs() throws Exception {
        new Credit().add(7);
        Thread.sleep(50);
        Path rate = Paths.get("rate.txt");
        assertEquals("5", Files.readAllLines(rate).get(0));
    }
}
