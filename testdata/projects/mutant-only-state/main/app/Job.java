package app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

final class Job {
    static boolean hasWarned;

    static void run(int size) throws IOException {
        if (size < 0) { // boundary: survived; negate: killed
            Files.createFile(Paths.get("error.log"));
        }
        if (size > 100) { // boundary: survived; negate: killed
            hasWarned = true;
        }
    }
}
