package app;

import static org.junit.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.Test;

public class SecondTest {
    @Test
    public void writes() throws Exception {
        Path file = Paths.get(System.getProperty("java.io.tmpdir"), "export.bin");
        new Export().run(file);
        assertEquals(7, Files.readAllBytes(file)[0]);
    }
}
