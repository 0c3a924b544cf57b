package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

class ThirdTest {
    @Test
    void runs() throws Exception {
        assertEquals(3, Files.readAllBytes(Paths.get(System.getProperty("java.io.tmpdir"), "pallets.bin"))[0]);
    }
}
