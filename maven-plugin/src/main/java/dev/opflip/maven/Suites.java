package dev.opflip.maven;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;

/** Describes a module's executions of Surefire to the binary. */
final class Suites {
    private final MavenSession session;
    private final MavenProject project;
    private final Resolver resolver;
    private final ToolchainManager toolchains;

    Suites(MavenSession session, MavenProject project, Resolver resolver, ToolchainManager toolchains) {
        this.session = session;
        this.project = project;
        this.resolver = resolver;
        this.toolchains = toolchains;
    }

    List<Map<String, Object>> describe(List<Surefire> executions) throws MojoExecutionException {
        List<Map<String, Object>> suites = new ArrayList<>();
        try {
            for (Surefire surefire : executions) {
                if (!project.getPackaging().equals("pom") || !surefire.plugin.getExecutions().isEmpty()) {
                    suites.add(describe(surefire));
                }
            }
        } catch (IOException failure) {
            throw new MojoExecutionException("Cannot read what Surefire would: " + failure, failure);
        }
        return suites;
    }

    private Map<String, Object> describe(Surefire surefire) throws IOException, MojoExecutionException {
        TestClassPath classPath = new TestClassPath(project, surefire);
        if (!classPath.testClasses.exists() && hasTestSources()) {
            throw new MojoExecutionException("The tests of " + project.getArtifactId()
                    + " are not compiled. Put test-compile before the goal.");
        }
        List<File> entries = classPath.entries(resolver);
        File jdk = jdk(surefire);
        List<String> arguments = TestJvm.arguments(surefire);
        arguments.addAll(ModulePath.arguments(surefire, classPath.classes, classPath.testClasses, entries, jdk));
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("basedir", project.getBasedir().getPath());
        properties.put("localRepository", session.getRepositorySession().getLocalRepository().getBasedir().getPath());
        properties.putAll(TestJvm.systemProperties(surefire, session.getUserProperties()));
        String directory = surefire.file("workingDirectory", null, project.getBasedir()).getPath();
        return new Fields()
                .text("name", surefire.id)
                .list("tests", classPath.rootsOfTests())
                .list("classPath", entries)
                .text("workingDirectory", TestJvm.inFirstFork(directory))
                .put("selection", selection(surefire).toMap())
                .put("options", options(surefire).option("jvm", jdk).toMap())
                .text("argLine", TestJvm.argLine(surefire, project.getProperties()))
                .list("jvmArgs", arguments)
                .pairs("systemProperties", properties)
                .pairs("environment", surefire.pairs("environmentVariables"))
                .list("unset", surefire.list("excludedEnvironmentVariables", "surefire.excludedEnvironmentVariables"))
                .toMap();
    }

    private boolean hasTestSources() throws IOException {
        for (String root : project.getTestCompileSourceRoots()) {
            if (new File(root).isDirectory()) {
                try (Stream<Path> files = Files.walk(new File(root).toPath())) {
                    if (files.anyMatch(file -> file.getFileName().toString().matches("\\w+\\.(java|kt)"))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Surefire's own choice, or else the build's toolchain, or else the JDK that runs Maven. */
    private File jdk(Surefire surefire) throws MojoExecutionException {
        String java = surefire.text("jvm", "jvm");
        Map<String, String> wanted = surefire.pairs("jdkToolchain");
        if (java == null) {
            Toolchain toolchain = wanted.isEmpty() ? toolchains.getToolchainFromBuildContext("jdk", session)
                    : toolchains.getToolchains(session, "jdk", wanted).stream().findFirst().orElseThrow(() ->
                            new MojoExecutionException("No toolchain matches Surefire's jdkToolchain " + wanted));
            java = toolchain == null ? null : toolchain.findTool("java");
        }
        return new File(java == null || !TestJvm.forks(surefire) ? System.getProperty("java.home") : java);
    }

    private static Fields options(Surefire surefire) {
        boolean hasOwnChoice = surefire.text("test", "test") != null;
        List<String> suiteFiles = surefire.list("suiteXmlFiles", "surefire.suiteXmlFiles");
        return new Fields()
                .option("includedGroups", surefire.text("groups", "groups"))
                .option("excludedGroups", surefire.text("excludedGroups", "excludedGroups"))
                .option("reruns", surefire.text("rerunFailingTestsCount", "surefire.rerunFailingTestsCount"))
                .option("skipFailingTests", surefire.isOn("testFailureIgnore", "maven.test.failure.ignore", false))
                .option("jvmPerClass", TestJvm.forksPerClass(surefire))
                .option("suiteXmlFiles",
                        hasOwnChoice ? null : suiteFiles.stream().map(surefire::resolve).collect(Collectors.toList()));
    }

    /** {@code -Dtest} replaces both lists. */
    private static Fields selection(Surefire surefire) throws IOException {
        String test = surefire.text("test", "test");
        return new Fields()
                .text("by", "surefire")
                .text("version", String.valueOf(surefire.plugin.getVersion()))
                .list("includes", test == null ? patterns(surefire, "includes") : Collections.singleton(test))
                .list("excludes", test == null ? patterns(surefire, "excludes") : Collections.emptyList());
    }

    private static List<String> patterns(Surefire surefire, String name) throws IOException {
        List<String> patterns = surefire.list(name, "surefire." + name);
        File file = surefire.file(name + "File", "surefire." + name + "File", null);
        if (file != null) {
            Files.readAllLines(file.toPath()).stream().filter(line -> !line.startsWith("#")).forEach(patterns::add);
        }
        return patterns;
    }
}
