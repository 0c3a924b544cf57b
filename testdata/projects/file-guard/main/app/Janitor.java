package app;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;

final class Janitor {
    private final File[] files = new File("documents").listFiles();

    void deleteWithIo() {
        for (File file : files) {
            if (file.getName().endsWith(".tmp")) { // negate: guarded
                file.delete();
            }
        }
    }

    void deleteWithNio() throws IOException {
        for (File file : files) {
            if (file.getName().endsWith(".tmp")) { // negate: guarded
                Files.deleteIfExists(file.toPath());
            }
        }
    }

    void moveWithIo(File trash) {
        for (File file : files) {
            if (file.getName().endsWith(".tmp")) { // negate: guarded
                file.renameTo(trash);
            }
        }
    }

    void moveWithNio(File trash) throws IOException {
        for (File file : files) {
            if (file.getName().endsWith(".tmp")) { // negate: guarded
                Files.move(file.toPath(), trash.toPath(), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    void blankWithStream() throws IOException {
        for (File file : files) {
            if (file.getName().endsWith(".tmp")) { // negate: guarded
                new FileOutputStream(file).close(); // void: survived
            }
        }
    }

    void blankWithRandomAccess() throws IOException {
        for (File file : files) {
            if (file.getName().endsWith(".tmp")) { // negate: guarded
                try (RandomAccessFile open = new RandomAccessFile(file, "rw")) {
                    open.setLength(0); // void: killed
                }
            }
        }
    }

    void blankWithNioIgnoringErrors() {
        for (File file : files) {
            try {
                if (file.getName().endsWith(".tmp")) { // negate: guarded
                    Files.write(file.toPath(), new byte[0]);
                }
            } catch (Throwable ignored) {
                // A refusal that the code swallows must still be reported.
            }
        }
    }

    void record(int rooms) throws IOException {
        Files.write(Paths.get("journal.txt"), new byte[rooms + 1]); // math: killed
    }
}
