package dev.opflip.plugin;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BinaryTest {
    private final List<String> info = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();

    @TempDir
    Path folder;

    private Ending run(String script) throws IOException, InterruptedException {
        Path artifact = Files.write(folder.resolve("opflip.exe"), asList("#!/bin/sh", "read -r request", script));
        return Binary.ofArtifact(artifact.toFile(), folder.resolve("copy").toFile())
                .run("{\"größe\":1}", info::add, errors::add, System.out);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anArtifactIsMadeExecutableAndGetsTheRequest() throws Exception {
        assertTrue(run("echo \"$1 $request\"; echo progress >&2").isSuccess());
        assertEquals(asList("__build {\"größe\":1}", "progress"), info);
        assertEquals(emptyList(), errors);
        assertFalse(Files.exists(folder.resolve("copy")));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void errorsAreLoggedAsSuchAndHeadTheFailure() throws Exception {
        Ending ending = run("echo score; echo 'error: one:'; echo '  detail'; echo 'error: two'; exit 1");
        assertEquals(singletonList("score"), info);
        assertEquals(asList("one:", "  detail", "two"), errors);
        assertEquals("A gate is missed: one; two", ending.message());
    }

    @Test
    void everyExitCodeButZeroFailsTheBuildInItsOwnWords() {
        List<String> endings = Stream.of(1, 2, 3, 4, 130, 137).map(code -> new Ending(code, ""))
                .filter(ending -> !ending.isSuccess())
                .map(ending -> ending.isVerdictOnTheProject() + " " + ending.message())
                .collect(Collectors.toList());
        assertEquals(asList("true A gate is missed", "false opflip cannot use its options or input",
                "true opflip cannot use the tests", "false opflip could not judge some mutants, which the log names",
                "false opflip was interrupted", "false opflip ended with exit code 137"), endings);
    }

    @Test
    void classifiersAreThoseOfTheReleases() {
        assertEquals("linux-x86_64", Binary.classifier("Linux", "amd64"));
        assertEquals("osx-aarch_64", Binary.classifier("Mac OS X", "aarch64"));
        assertEquals("windows-x86_64", Binary.classifier("Windows Server 2022", "amd64"));
        assertTrue(Binary.missing("1.2").matches(".*opflip:1.2 for \\w+-\\w+\\..*executable.*"));
    }
}
