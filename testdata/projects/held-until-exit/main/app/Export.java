package app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

final class Export {
    int pages;
    int sheets;

    void count(int lines) {
        pages = lines / 50; // math: killed
        sheets = lines + 1; // math: survived
    }

    void run(Path file) throws IOException {
        save(file); // void: killed
    }

    private void save(Path file) throws IOException {
        Files.write(file, new byte[] {7});
    }
}
