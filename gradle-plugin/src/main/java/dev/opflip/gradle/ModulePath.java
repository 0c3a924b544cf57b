package dev.opflip.gradle;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Gradle's rule: when the tests are a module, so is every entry that declares itself one. */
final class ModulePath {
    private static final String DESCRIPTOR = "module-info.class";
    private static final String DESCRIPTOR_IN_JAR = "(META-INF/versions/\\d+/)?module-info\\.class";

    private ModulePath() {
    }

    static List<String> arguments(Iterable<File> tests, Iterable<File> classPath) {
        if (modulesAmong(tests).isEmpty()) {
            return Collections.emptyList();
        }
        String modules = String.join(File.pathSeparator, modulesAmong(classPath));
        return Arrays.asList("--module-path=" + modules, "--add-modules=ALL-MODULE-PATH");
    }

    private static List<String> modulesAmong(Iterable<File> entries) {
        List<String> modules = new ArrayList<>();
        for (File entry : entries) {
            if (entry.isDirectory() ? new File(entry, DESCRIPTOR).isFile() : isModularJar(entry)) {
                modules.add(entry.getPath());
            }
        }
        return modules;
    }

    private static boolean isModularJar(File file) {
        try (JarFile jar = new JarFile(file)) {
            Manifest manifest = jar.getManifest();
            return manifest != null && manifest.getMainAttributes().getValue("Automatic-Module-Name") != null
                    || jar.stream().anyMatch(entry -> entry.getName().matches(DESCRIPTOR_IN_JAR));
        } catch (IOException missingOrNoJar) {
            return false;
        }
    }
}
