package dev.opflip.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.codehaus.plexus.languages.java.jpms.LocationManager;
import org.codehaus.plexus.languages.java.jpms.ResolvePathsRequest;
import org.codehaus.plexus.languages.java.jpms.ResolvePathsResult;

/**
 * The arguments with which Surefire tests a named module. The class path stays whole beside them,
 * which is harmless: a package in a named module hides its copy there.
 */
final class ModulePath {
    private static final String DESCRIPTOR = "module-info.class";

    private ModulePath() {
    }

    /** {@code jdk} is a home or its {@code java}. */
    static List<String> arguments(Surefire surefire, File classes, File testClasses, List<File> classPath, File jdk)
            throws IOException {
        List<String> arguments = new ArrayList<>();
        boolean testsAreAModule = new File(testClasses, DESCRIPTOR).isFile();
        File descriptor = new File(testsAreAModule ? testClasses : classes, DESCRIPTOR);
        File home = jdk.isDirectory() ? jdk : new File(jdk, "../..").toPath().normalize().toFile();
        if (!descriptor.isFile() || !testClasses.isDirectory() || !new File(home, "lib/modules").isFile()
                || !isWanted(surefire)) {
            return arguments;
        }
        List<File> entries = classPath.stream().filter(File::exists).collect(Collectors.toList());
        entries.remove(testClasses);
        ResolvePathsResult<File> resolved = new LocationManager().resolvePaths(ResolvePathsRequest.ofFiles(entries)
                .setMainModuleDescriptor(descriptor).setIncludeAllProviders(true).setJdkHome(home));
        String name = resolved.getMainModuleDescriptor().name();
        List<File> modules = new ArrayList<>(resolved.getModulepathElements().keySet());
        String opener = "ALL-UNNAMED";
        if (testsAreAModule) {
            // The engine and the launcher must be modules too, to see the JUnit that the tests require.
            entries.stream().filter(entry -> entry.getName().startsWith("junit-")).forEach(modules::add);
            modules.add(0, testClasses);
            opener += modules.stream().anyMatch(jar -> jar.getName().startsWith("junit-platform-commons"))
                    ? ",org.junit.platform.commons" : "";
            arguments.add("--add-modules=ALL-MODULE-PATH");
        } else {
            modules.add(0, classes);
            arguments.add("--patch-module=" + name + "=" + testClasses);
            arguments.add("--add-reads=" + name + "=ALL-UNNAMED");
            arguments.add("--add-modules=" + name + ",ALL-MODULE-PATH");
        }
        arguments.add("--module-path=" + join(modules));
        for (String testPackage : packages(testClasses.toPath())) {
            arguments.add("--add-opens=" + name + "/" + testPackage + "=" + opener);
        }
        return arguments;
    }

    /** Surefire has known modules since 2.21. */
    private static boolean isWanted(Surefire surefire) {
        return TestJvm.forks(surefire) && surefire.isOn("useModulePath", "surefire.useModulePath", true)
                && !String.valueOf(surefire.plugin.getVersion()).matches("2\\.(1?\\d|20)(\\..*)?");
    }

    private static String join(Collection<File> files) {
        return files.stream().distinct().map(File::getPath).collect(Collectors.joining(File.pathSeparator));
    }

    private static Set<String> packages(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(".class"))
                    .map(file -> root.relativize(file.getParent()).toString().replace(File.separatorChar, '.'))
                    .filter(name -> !name.isEmpty())
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }
}
