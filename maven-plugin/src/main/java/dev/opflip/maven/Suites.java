package dev.opflip.maven;

import com.google.gson.Gson;
import dev.opflip.plugin.Fields;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.PluginConfigurationException;
import org.apache.maven.plugin.PluginManagerException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.FileUtils;

/** Has each of a module's test goals find its tests under the recorder. */
final class Suites {
    /** Calls the binary about the suite and the folder, and returns what it prints. */
    interface Recorder {
        String call(String command, Map<String, Object> suite, File folder)
                throws MojoExecutionException, MojoFailureException;
    }

    private static final class Answer {
        private String argument;
        private Map<String, List<String>> choice;
    }

    private static final int SECONDS_FOR_SUREFIRE = 5;

    private final MavenSession session;
    private final MavenProject project;
    private final BuildPluginManager plugins;
    private final List<TestGoal> executions;

    /** Takes those that {@code mvn test} runs. */
    Suites(MavenSession session, LifecycleExecutor lifecycle, BuildPluginManager plugins)
            throws MojoExecutionException {
        this.session = session;
        this.plugins = plugins;
        project = session.getCurrentProject();
        // Maven would look up any managed plugin that lacks a version, as the Enforcer can leave one.
        MavenSession planning = session.clone();
        planning.setCurrentProject(project.clone());
        planning.getCurrentProject().getBuild().setPluginManagement(null);
        try {
            executions = lifecycle.calculateExecutionPlan(planning, "test").getMojoExecutions().stream()
                    .filter(TestGoal::isOne).map(it -> new TestGoal(session, it)).collect(Collectors.toList());
        } catch (Exception failure) {
            throw new MojoExecutionException("Cannot tell what mvn test would run: " + failure.getMessage(), failure);
        }
    }

    boolean areSkipped() {
        // A parent has no execution to ask.
        boolean byProperty = Stream.of("skipTests", "maven.test.skip").anyMatch(name -> Boolean.parseBoolean(
                session.getUserProperties().getProperty(name, project.getProperties().getProperty(name))));
        return executions.isEmpty() ? byProperty : executions.stream().allMatch(TestGoal::isSkipped);
    }

    List<Object> record(Recorder recorder, Log log) throws MojoExecutionException, MojoFailureException {
        List<Object> suites = new ArrayList<>();
        try {
            for (TestGoal goal : executions) {
                if (!goal.isSkipped()) {
                    log.info(goal.isScalaTest() ? "ScalaTest now runs the tests once, which shows opflip what they are"
                            : "Surefire now finds the tests for opflip, and runs none");
                    File folder = new File(recorder.call("__folder", new Fields().toMap(), null));
                    CountDownLatch ended = new CountDownLatch(1);
                    Thread atInterrupt = new Thread(() -> deleteAfter(ended, folder));
                    Runtime.getRuntime().addShutdownHook(atInterrupt);
                    try {
                        suites.add(record(goal, recorder, folder));
                    } finally {
                        FileUtils.deleteDirectory(folder);
                        ended.countDown();
                        Runtime.getRuntime().removeShutdownHook(atInterrupt);
                    }
                }
            }
        } catch (IOException | PluginConfigurationException | PluginManagerException
                | DependencyResolutionRequiredException failure) {
            throw new MojoExecutionException("Cannot record the tests: " + failure.getMessage(), failure);
        }
        return suites;
    }

    /** Until it has ended, the goal would make the folder again for its reports. */
    private static void deleteAfter(CountDownLatch ended, File folder) {
        try {
            if (!ended.await(SECONDS_FOR_SUREFIRE, TimeUnit.SECONDS)) {
                FileUtils.deleteDirectory(folder);
            }
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException("Cannot delete " + folder, failure);
        }
    }

    private Object record(TestGoal goal, Recorder recorder, File folder) throws IOException,
            MojoExecutionException, MojoFailureException, PluginConfigurationException, PluginManagerException,
            DependencyResolutionRequiredException {
        String classes = goal.text(goal.isScalaTest() ? "testOutputDirectory" : "testClassesDirectory");
        File tests = project.getBasedir().toPath().resolve(classes).toFile();
        if (!tests.exists() && hasTestSources()) {
            throw new MojoExecutionException("The tests of " + project.getArtifactId()
                    + " are not compiled. Put test-compile before the goal.");
        }
        String reruns = goal.text("rerunFailingTestsCount");
        Fields suite = new Fields()
                .text("name", goal.execution.getExecutionId())
                .list("tests", Collections.singleton(tests))
                // For tests that the user adds, should Surefire find none.
                .list("classPath", project.getTestClasspathElements())
                .put("keepsOrder", goal.is("runOrder", "reversealphabetical"))
                .put("options", new Fields()
                        .option("reruns", reruns.isEmpty() ? null : reruns)
                        .option("skipFailingTests", goal.is("testFailureIgnore", "true"))
                        .option("jvmPerClass", goal.forksPerClass()).toMap());
        Answer answer = new Gson().fromJson(recorder.call("__recorder", suite.toMap(), folder), Answer.class);
        if (answer != null) {
            answer.choice.forEach((name, values) -> choose(goal, name, values));
            goal.useRecorder(answer.argument, folder, project.getProperties());
            try {
                plugins.executeMojo(session, goal.execution);
            } catch (MojoFailureException failure) {
                // Some runners do run their tests. opflip deals with those that fail.
                if (folder.list((parent, name) -> name.endsWith(".recording")).length == 0) {
                    throw failure;
                }
            }
        }
        return new Gson().fromJson(recorder.call("__recorded", suite.toMap(), folder), Map.class);
    }

    private static void choose(TestGoal goal, String name, List<String> values) {
        if (values.isEmpty()) {
            return;
        } else if (name.equals("groups") || name.equals("excludedGroups")) {
            goal.set(name, String.join(",", values));
            goal.set(name.equals("groups") ? "tagsToInclude" : "tagsToExclude", String.join(",", values));
            return;
        }
        goal.setList(name, values);
        if (name.equals("includes")) {
            // The last four are ScalaTest's, of whose suites the binary then picks.
            Stream.of("test", "includesFile", "suites", "wildcardSuites", "membersOnlySuites", "suffixes")
                    .forEach(other -> goal.set(other, null));
        }
    }

    private boolean hasTestSources() throws IOException {
        for (String root : project.getTestCompileSourceRoots()) {
            if (new File(root).isDirectory()) {
                try (Stream<Path> files = Files.walk(new File(root).toPath())) {
                    if (files.anyMatch(file -> file.getFileName().toString().matches("\\w+\\.(java|kt|scala)"))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
