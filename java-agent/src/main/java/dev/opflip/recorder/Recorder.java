package dev.opflip.recorder;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.ProtectionDomain;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An agent for the JVM in which a build runs its own tests. It notes how that JVM was started and which tests run, in
 * a file that {@code src/options/build/recording.rs} reads. A JVM that runs no test leaves no file.
 */
public final class Recorder implements ClassFileTransformer {
    /** Whether tests are only noted, and not run. */
    static boolean isDry;

    private static final Set<String> NOTED = new HashSet<>();
    private static Path folder;
    private static JvmFacts jvm;
    private static OutputStream out;

    private final String opflip;
    private final List<String> hookedClasses;

    private Recorder(List<String> setup) {
        opflip = setup.get(0);
        isDry = Boolean.parseBoolean(setup.get(1));
        hookedClasses = setup.subList(2, setup.size());
    }

    /** The argument is the folder that {@code src/jvm/recorder.rs} has prepared, in Base64. */
    public static void premain(String argument, Instrumentation instrumentation) throws IOException {
        if (folder != null) {
            // sbt's script also puts JAVA_TOOL_OPTIONS on the command line.
            return;
        }
        folder = Paths.get(new String(Base64.getUrlDecoder().decode(argument), StandardCharsets.UTF_8));
        jvm = new JvmFacts();
        instrumentation.addTransformer(new Recorder(Files.readAllLines(folder.resolve("setup"))));
    }

    /** Each record once, and at once: the JVM may be halted. */
    static synchronized void note(String kind, Object value) {
        try {
            if (out == null) {
                out = Files.newOutputStream(Files.createTempFile(folder, null, ".recording"));
                jvm.describe(Recorder::write);
            }
            if (NOTED.add(kind + " " + value)) {
                write(kind, value);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("opflip cannot record the tests", failure);
        }
    }

    private static void write(String kind, Object value) {
        try {
            out.write(((kind + " " + value).replace('\0', ' ') + "\0").getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException("opflip cannot record the tests", failure);
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
            byte[] bytes) {
        if (!hookedClasses.contains(name)) {
            return null;
        }
        jvm.notePropertiesOnce();
        try {
            return hooked(name, bytes);
        } catch (IOException | InterruptedException failure) {
            // The JVM would swallow it, and the tests would go unseen.
            note("fault", name + ": " + failure);
            return null;
        }
    }

    private byte[] hooked(String name, byte[] bytes) throws IOException, InterruptedException {
        Path file = Files.write(Files.createTempFile(folder, null, ".class"), bytes);
        Process process = new ProcessBuilder(opflip, "__hook", name, file.toString()).start();
        if (process.waitFor() != 0) {
            throw new IOException("opflip ended with " + process.exitValue());
        }
        return Files.readAllBytes(file);
    }
}
