package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void runs() throws Exception {
        assertEquals(2, Files.readAllBytes(Paths.get("crates.bin"))[0]);
    }
}
