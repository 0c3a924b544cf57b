package dev.opflip.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/** The class path that Surefire builds, with the parts of the JUnit Platform that it adds. */
final class TestClassPath {
    private static final String PLATFORM = "org.junit.platform:junit-platform-";
    private static final String JUPITER = "org.junit.jupiter:junit-jupiter-";

    final File classes;
    final File testClasses;
    private final Surefire surefire;
    private final List<Artifact> libraries = new ArrayList<>();

    TestClassPath(MavenProject project, Surefire surefire) {
        this.surefire = surefire;
        classes = surefire.file("classesDirectory", null, new File(project.getBuild().getOutputDirectory()));
        testClasses = surefire.file("testClassesDirectory", null,
                new File(project.getBuild().getTestOutputDirectory()));
        List<String> excluded = surefire.list("classpathDependencyExcludes", "maven.test.dependency.excludes");
        List<String> scopes = scopesWithin(surefire.text("classpathDependencyScopeExclude", null));
        for (Artifact artifact : project.getArtifacts()) {
            if (artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null
                    && !matchesAny(excluded, artifact) && !scopes.contains(artifact.getScope())) {
                libraries.add(artifact);
            }
        }
    }

    private static List<String> scopesWithin(String scope) {
        switch (String.valueOf(scope)) {
            case "compile":
                return Arrays.asList("compile", "provided", "system");
            case "runtime":
                return Arrays.asList("compile", "runtime");
            case "compile+runtime":
                return Arrays.asList("compile", "provided", "system", "runtime");
            default:
                return Arrays.asList(scope);
        }
    }

    /** Patterns are {@code group[:artifact[:type[:classifier][:version]]]}, with {@code *} for any text. */
    private static boolean matchesAny(List<String> patterns, Artifact artifact) {
        String start = artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getType() + ":";
        String plain = start + artifact.getBaseVersion();
        String classified = start + artifact.getClassifier() + ":" + artifact.getBaseVersion();
        return patterns.stream()
                .map(pattern -> Pattern.quote(pattern).replace("*", "\\E[^:]*\\Q") + "(:.*)?")
                .anyMatch(regex -> plain.matches(regex) || classified.matches(regex));
    }

    List<File> rootsOfTests() {
        List<String> scanned = surefire.list("dependenciesToScan", "dependenciesToScan");
        List<File> roots = new ArrayList<>();
        roots.add(testClasses);
        libraries.stream().filter(library -> matchesAny(scanned, library)).map(Artifact::getFile).forEach(roots::add);
        return roots;
    }

    List<File> entries(Resolver resolver) throws MojoExecutionException {
        List<File> entries = new ArrayList<>(Arrays.asList(testClasses, classes));
        Map<String, String> versions = new LinkedHashMap<>();
        for (Artifact library : libraries) {
            entries.add(library.getFile());
            versions.put(library.getGroupId() + ":" + library.getArtifactId(), library.getVersion());
        }
        for (String path : surefire.list("additionalClasspathElements", "maven.test.additionalClasspath")) {
            entries.add(surefire.resolve(path));
        }
        for (Dependency dependency : surefire.plugin.getDependencies()) {
            // Surefire's own providers are of no use without it, but engines are.
            if (!dependency.getGroupId().startsWith("org.apache.maven")
                    && dependency.getArtifactId().contains("engine")) {
                add(dependency.getGroupId() + ":" + dependency.getArtifactId(), dependency.getVersion(),
                        resolver, versions, entries);
            }
        }
        add(JUPITER + "engine", versions.get(JUPITER + "api"), resolver, versions, entries);
        if (versions.containsKey(PLATFORM + "engine")) {
            add(PLATFORM + "launcher", versions.get(PLATFORM + "commons"), resolver, versions, entries);
        }
        return entries;
    }

    /** Adds the library and its dependencies, except where the project has its own version. */
    private static void add(String name, String version, Resolver resolver, Map<String, String> versions,
            List<File> entries) throws MojoExecutionException {
        if (version == null || versions.containsKey(name)) {
            return;
        }
        for (org.eclipse.aether.artifact.Artifact jar : resolver.withDependencies(name + ":" + version)) {
            if (versions.putIfAbsent(jar.getGroupId() + ":" + jar.getArtifactId(), jar.getVersion()) == null) {
                entries.add(jar.getFile());
            }
        }
    }
}
