package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void runs() throws Exception {
        Files.write(Paths.get("crates.bin"), Stock.crates(12));
        Files.write(Paths.get(System.getProperty("java.io.tmpdir"), "pallets.bin"), Stock.pallets(12));
        assertEquals(1, Files.size(Paths.get("crates.bin")));
    }
}
