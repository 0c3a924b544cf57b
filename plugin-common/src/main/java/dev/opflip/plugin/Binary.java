package dev.opflip.plugin;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** The opflip binary: which artifact it is on this system, and how to call it. */
public final class Binary {
    /** One of the methods below, with its arguments. */
    public interface Call {
        Ending on(Binary binary) throws IOException, InterruptedException;
    }

    private final File file;

    public Binary(File file) {
        this.file = file;
    }

    /** The classifier of {@code dev.opflip:opflip} for this JVM's system. */
    public static String classifier() {
        return classifier(System.getProperty("os.name"), System.getProperty("os.arch"));
    }

    static String classifier(String osName, String architecture) {
        String os = osName.toLowerCase(Locale.ROOT).split(" ")[0];
        return (os.equals("mac") ? "osx" : os) + "-"
                + architecture.replace("amd64", "x86_64").replace("aarch64", "aarch_64");
    }

    /** What to say when the artifact cannot be resolved. */
    public static String missing(String version) {
        return "No repository has the binary dev.opflip:opflip:" + version + " for " + classifier()
                + ". Run `make install` in opflip's sources, or name a binary with the option `executable`.";
    }

    /** Repositories keep no permissions, and a shared one may be read-only: then a copy runs. */
    public static Binary ofArtifact(File artifact, File scratch) throws IOException {
        if (artifact.canExecute() || artifact.setExecutable(true)) {
            return new Binary(artifact);
        }
        File copy = new File(scratch, artifact.getName());
        Files.createDirectories(scratch.toPath());
        Files.copy(artifact.toPath(), copy.toPath(), StandardCopyOption.REPLACE_EXISTING);
        copy.setExecutable(true);
        return new Binary(copy);
    }

    /** It succeeds if the results would follow from the classes, the tests and the options alone. */
    public Ending askIfCacheable(String request) throws IOException, InterruptedException {
        return call(request, line -> { }, line -> { }, "__cacheable");
    }

    /**
     * Sends the request, which is one line of JSON, and passes on what opflip says. GitHub Actions sees an annotation
     * only if nothing comes before it on its line, so those go to {@code verbatim}.
     */
    public Ending run(String request, Consumer<String> info, Consumer<String> error, PrintStream verbatim)
            throws IOException, InterruptedException {
        Consumer<String> said = line -> {
            if (line.startsWith("::warning ")) {
                verbatim.println(line);
            } else {
                info.accept(line);
            }
        };
        return call(request, said, error, "__build");
    }

    /** For {@code __folder}, which takes none, then {@code __recorder} before a run and {@code __recorded} after it. */
    public Ending record(String command, String request, File folder, Consumer<String> answer, Consumer<String> error)
            throws IOException, InterruptedException {
        return folder == null ? call(request, answer, error, command)
                : call(request, answer, error, command, folder.getPath());
    }

    private Ending call(String request, Consumer<String> info, Consumer<String> error, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(Arrays.asList(arguments));
        command.add(0, file.getPath());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        // On a thread of its own, since a read cannot be interrupted when the build is cancelled.
        FutureTask<String> relay = new FutureTask<>(() -> relay(process, info, error));
        new Thread(relay, "opflip output").start();
        // opflip stops when this stream closes.
        try (OutputStream lifeline = process.getOutputStream()) {
            lifeline.write((request + "\n").getBytes(StandardCharsets.UTF_8));
            lifeline.flush();
            return new Ending(process.waitFor(), relay.get());
        } catch (ExecutionException failure) {
            throw new IOException("cannot read opflip's output", failure.getCause());
        }
    }

    /** Returns the first line of each error. Nothing but errors follows the first one. */
    private static String relay(Process process, Consumer<String> info, Consumer<String> error) {
        StringBuilder headlines = new StringBuilder();
        try (BufferedReader output = new BufferedReader(
                new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                String text = line.replaceFirst("^error: ", "");
                if (!text.equals(line)) {
                    headlines.append(headlines.length() == 0 ? "" : "; ").append(text.replaceFirst(":$", ""));
                }
                (headlines.length() == 0 ? info : error).accept(text);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return headlines.toString();
    }
}
