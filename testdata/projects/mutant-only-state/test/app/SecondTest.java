package app;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void nothingWentWrong() {
        assertFalse(Files.exists(Paths.get("error.log")));
        assertFalse(Job.hasWarned);
    }
}
