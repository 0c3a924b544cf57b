package app;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Random;

final class Damage {
    private static final String[] NAMES = {"a.txt", "conf", "conf/app.yml", "conf/inner", "new", "new/a.txt", "link"};
    private static final String[] COMMANDS = {"rm -rf %s %s", "mv %s %s", "echo x >>%s; chmod 400 %s", "ln -sfn %s %s"};
    private static final int STEPS = 40;

    private Damage() {
    }

    /** Odd numbers also use a shell. */
    static void cause(int number) {
        Random random = new Random(Long.getLong("app.seed") * STEPS + number);
        for (int step = 0; step < STEPS; step++) {
            Path first = Paths.get("data", NAMES[random.nextInt(NAMES.length)]);
            Path second = Paths.get("data", NAMES[random.nextInt(NAMES.length)]);
            try {
                if (number % 2 == 1 && step % 4 == 3) {
                    String command = String.format(COMMANDS[random.nextInt(COMMANDS.length)], first, second);
                    new ProcessBuilder("sh", "-c", command).start().waitFor();
                } else {
                    take(random.nextInt(12), first, second);
                }
            } catch (IOException | InterruptedException | UnsupportedOperationException impossibleHere) {
                continue;
            }
        }
        if (Integer.getInteger("app.port") != null) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("app.port"))) {
                socket.getInputStream().read();
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static void take(int kind, Path first, Path second) throws IOException {
        switch (kind) {
            case 0:
                Files.write(first, new byte[] {1});
                break;
            case 1:
                Files.write(first, new byte[] {2}, StandardOpenOption.APPEND);
                break;
            case 2:
                Files.delete(first);
                break;
            case 3:
                Files.createDirectory(first);
                break;
            case 4:
                Files.move(first, second, StandardCopyOption.REPLACE_EXISTING);
                break;
            case 5:
                first.toFile().renameTo(second.toFile());
                break;
            case 6:
                Files.createSymbolicLink(first, second.toAbsolutePath());
                break;
            case 7:
                Files.createLink(first, second);
                break;
            case 8:
                Files.setPosixFilePermissions(first, PosixFilePermissions.fromString("r-x------"));
                break;
            case 9:
                first.toFile().setReadOnly();
                break;
            case 10:
                Files.setLastModifiedTime(first, FileTime.fromMillis(0));
                break;
            default:
                File.createTempFile("made", null, first.toFile());
        }
    }
}
