import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/**
 * Each method makes some state, and returns a probe that reports it and uses it up. The working directory starts
 * with given.txt, gone.txt and tree/leaf.txt.
 */
final class OnFiles {
    private OnFiles() {}

    static Callable<Object> offset() throws IOException {
        FileInputStream in = new FileInputStream("given.txt");
        in.read();
        return () -> (char) in.read();
    }

    static Callable<Object> unlinked() throws IOException {
        RandomAccessFile file = new RandomAccessFile("unlinked", "rw");
        file.writeBytes("abc");
        file.seek(1);
        MappedByteBuffer mapped = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 3);
        Files.delete(Paths.get("unlinked"));
        return () -> {
            mapped.put(1, (byte) (mapped.get(1) + 1));
            return (char) file.read();
        };
    }

    static Callable<Object> unlinkedAndOnlyMapped() throws IOException {
        MappedByteBuffer mapped = map("unlinked");
        Files.delete(Paths.get("unlinked"));
        return () -> mapped.put(0, (byte) (mapped.get(0) + 1)).get(0);
    }

    static Callable<Object> appending() throws IOException {
        FileOutputStream out = new FileOutputStream("given.txt", true);
        out.write('d');
        return () -> {
            out.write('e');
            return text("given.txt");
        };
    }

    /** A program cannot start while any process has it open for writing. */
    static Callable<Object> script() throws IOException {
        FileOutputStream out = new FileOutputStream("script");
        out.write("#!/bin/sh\nexit 3\n".getBytes("UTF-8"));
        return () -> {
            out.close();
            new File("script").setExecutable(true);
            return new ProcessBuilder("./script").start().waitFor();
        };
    }

    static Callable<Object> twoFolders() throws IOException {
        Files.write(Paths.get("tree/leaf.txt"), new byte[] {'x'});
        Files.write(Paths.get("../classes/new"), new byte[] {'y'});
        return () -> text("tree/leaf.txt") + text("../classes/new") + new File("../classes/new").delete();
    }

    static Callable<Object> mapped() throws IOException {
        MappedByteBuffer mapped = map("mapped");
        return () -> {
            mapped.put(0, (byte) (mapped.get(0) + 1));
            return Files.readAllBytes(Paths.get("mapped"))[0];
        };
    }

    static Callable<Object> locked() throws IOException {
        FileChannel channel = FileChannel.open(Paths.get("locked"), CREATE, WRITE);
        Object lock = channel.lock(3, 4, false);
        return () -> {
            String holder = " " + new File("/proc/self").getCanonicalFile().getName() + " ";
            return lock != null && Files.readAllLines(Paths.get("/proc/locks")).stream()
                    .anyMatch(line -> line.contains("WRITE" + holder) && line.endsWith(" 3 6"));
        };
    }

    static Callable<Object> openFolder() throws IOException {
        DirectoryStream<Path> folder = Files.newDirectoryStream(Paths.get("tree"));
        return () -> {
            String first = folder.iterator().next().toString();
            ((SecureDirectoryStream<Path>) folder).deleteFile(Paths.get("leaf.txt"));
            return first + " " + list("tree");
        };
    }

    static Callable<Object> changedTree() throws IOException {
        Files.delete(Paths.get("gone.txt"));
        Files.delete(Paths.get("tree/leaf.txt"));
        Files.delete(Paths.get("tree"));
        Files.createDirectory(Paths.get("tree"));
        Path made = Files.write(Files.createDirectory(Paths.get("made")).resolve("file"), new byte[] {'x'});
        Files.createLink(Paths.get("hard"), made);
        Files.createSymbolicLink(Paths.get("soft"), made);
        Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("rw----r--"));
        Files.setLastModifiedTime(made, FileTime.fromMillis(5000));
        Files.setLastModifiedTime(made.getParent(), FileTime.fromMillis(7000));
        try (RandomAccessFile sparse = new RandomAccessFile("sparse", "rw")) {
            sparse.seek(1L << 34);
            sparse.write(1);
        }
        return () -> {
            String before = list(".") + " " + list("tree") + " " + made.toFile().lastModified() + " "
                    + new File("made").lastModified() + " " + new File("sparse").length() + " "
                    + PosixFilePermissions.toString(Files.getPosixFilePermissions(made));
            try (FileOutputStream out = new FileOutputStream("hard", true)) {
                out.write('y');
            }
            return before + " " + text("soft") + " " + new File("made").renameTo(new File("moved"));
        };
    }

    static Callable<Object> forbidden() throws IOException {
        Path file = Files.createFile(Paths.get("forbidden"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("---------"));
        return () -> {
            try (FileInputStream in = new FileInputStream("forbidden")) {
                return in.read();
            } catch (IOException denied) {
                return "denied";
            }
        };
    }

    static Callable<Object> watched() throws IOException {
        Object watcher = FileSystems.getDefault().newWatchService();
        return () -> watcher != null;
    }

    private static MappedByteBuffer map(String name) throws IOException {
        try (FileChannel channel = FileChannel.open(Paths.get(name), CREATE, READ, WRITE)) {
            MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, 1);
            mapped.put(0, (byte) 7);
            return mapped;
        }
    }

    private static String text(String name) throws IOException {
        return new String(Files.readAllBytes(Paths.get(name)), "UTF-8");
    }

    private static Object list(String folder) {
        return new TreeSet<>(Arrays.asList(new File(folder).list()));
    }
}
