package dev.opflip.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A copy of one of the builds in {@code testdata/builds}, and what opflip leaves in it. */
public final class Fixture {
    private static final Pattern MUTATION = Pattern.compile("status='(\\w+)'.*<mutatedMethod>(\\w+)<");

    public final Path folder;

    public Fixture(String name, Path temporary) throws IOException {
        Path original = Paths.get("../testdata/builds", name);
        folder = temporary.resolve("Ann's " + original.getFileName());
        for (Path path : everythingIn(original)) {
            Files.copy(path, folder.resolve(original.relativize(path).toString()));
        }
    }

    private static List<Path> everythingIn(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.collect(Collectors.toList());
        }
    }

    public String read(String file) throws IOException {
        return new String(Files.readAllBytes(folder.resolve(file)), StandardCharsets.UTF_8);
    }

    public Path write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        return Files.write(folder.resolve(file), text.getBytes(StandardCharsets.UTF_8));
    }

    public void replace(String file, String old, String replacement) throws IOException {
        assertSays(read(file), old);
        write(file, read(file).replace(old, replacement));
    }

    public void move(String from, String to) throws IOException {
        Files.createDirectories(folder.resolve(to).getParent());
        Files.move(folder.resolve(from), folder.resolve(to));
    }

    /** Commits every file but what the build makes, in a new repository if there is none. */
    public void commit() throws IOException, InterruptedException {
        write(".gitignore", "/*/build\n/build\n/cache\n.gradle\ntarget\n");
        for (String arguments : new String[] {"init", "add --all", "commit --message Change"}) {
            String command = "git -c user.name=opflip -c user.email=opflip@example.com " + arguments + " .";
            ProcessBuilder git = new ProcessBuilder(command.split(" ")).directory(folder.toFile());
            git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
            git.environment().put("GIT_CONFIG_GLOBAL", folder.resolve("none").toString());
            File log = folder.resolveSibling("git.log").toFile();
            int exitCode = git.redirectErrorStream(true).redirectOutput(log).start().waitFor();
            assertEquals(0, exitCode, read(log.getPath()));
        }
    }

    /** Each mutated method with a letter for each mutant: Killed, Survived or Not covered. */
    public String verdicts(String reportDir) throws IOException {
        Map<String, String> methods = new TreeMap<>();
        Matcher mutation = MUTATION.matcher(read(reportDir + "/mutations.xml"));
        while (mutation.find()) {
            methods.merge(mutation.group(2), mutation.group(1).substring(0, 1), String::concat);
        }
        return methods.toString();
    }

    /** The builds' secrets all end in the same word. */
    public void assertKeepsSecrets(String log, String reportDir) throws IOException {
        assertFalse(log.contains("s3cret"), log);
        for (Path file : everythingIn(folder.resolve(reportDir))) {
            assertFalse(Files.isRegularFile(file) && read(file.toString()).contains("s3cret"), file.toString());
        }
    }

    /** What {@code opflip replay} prints, in the build's root, for the first mutant of a method. */
    public String replay(String reportDir, String method) throws IOException {
        Matcher id = Pattern.compile("\"id\": ?\"(\\w+)\"[^{}]*\"method\": ?\"" + method + "\"")
                .matcher(read(reportDir + "/results.json"));
        assertTrue(id.find(), method);
        return opflip("replay", id.group(1));
    }

    /** What a subcommand prints in the build's root. */
    public String opflip(String... arguments) throws IOException {
        String version = System.getProperty("opflip.version");
        Path binary = Paths.get(System.getProperty("opflip.repository"), "dev/opflip/opflip", version,
                "opflip-" + version + "-" + Binary.classifier() + ".exe");
        assertTrue(binary.toFile().setExecutable(true));
        ProcessBuilder command = new ProcessBuilder(binary.toString());
        command.command().addAll(Arrays.asList(arguments));
        Process process = command.directory(folder.toFile()).redirectErrorStream(true).start();
        try (BufferedReader output = new BufferedReader(
                new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            return output.lines().collect(Collectors.joining("\n"));
        }
    }

    public static void assertSays(String log, String... texts) {
        for (String text : texts) {
            assertTrue(log.contains(text), () -> "no '" + text + "' in:\n" + log);
        }
    }
}
