package dev.opflip.gradle;

import static dev.opflip.plugin.Fixture.assertSays;
import static java.util.Arrays.asList;
import static java.util.Collections.singleton;
import static java.util.Collections.singletonList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.opflip.plugin.Binary;
import groovy.lang.Binding;
import groovy.lang.GroovyShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.testfixtures.ProjectBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the plugin in this JVM, with a script in place of the binary that keeps the request. */
@DisabledOnOs(OS.WINDOWS)
class PluginTest {
    private Path folder;
    private Project root;

    /** Stands for the extension of the test-retry plugin. */
    public static final class Retry {
        public final Object maxRetries;

        public Retry(Object maxRetries) {
            this.maxRetries = maxRetries;
        }
    }

    @BeforeEach
    void makeRoot(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        root = ProjectBuilder.builder().withName("root").withProjectDir(folder.toFile()).build();
    }

    private Project child(String name) {
        return ProjectBuilder.builder().withName(name).withParent(root).build();
    }

    private static void configure(Project project, String script) {
        Binding names = new Binding();
        names.setVariable("project", project);
        names.setVariable("ours", OpflipPlugin.class);
        new GroovyShell(PluginTest.class.getClassLoader(), names).evaluate("project.with {" + script + "}");
    }

    private static OpflipTask task(Project project) {
        return (OpflipTask) project.getTasks().getByName("opflip");
    }

    /** As JSON without its quotes or the temporary folder. */
    private String request(Project project, int exitCode) throws Exception {
        Path request = folder.resolve("request");
        Path binary = Files.write(folder.resolve("opflip.exe"),
                asList("#!/bin/sh", "head -n 1 >'" + request + "'", "exit " + exitCode));
        task(project).executableFlag(binary.toString());
        task(project).mutate();
        return brief(Files.readAllLines(request).get(0));
    }

    private String brief(String json) {
        return json.replace("\"", "").replace(folder + "/", "");
    }

    private static String prerequisites(OpflipTask task) {
        // Or the test would pass only where opflip is installed.
        task.executableFlag("opflip.exe");
        return task.getTaskDependencies().getDependencies(task).stream().map(Task::getPath)
                .filter(path -> !path.matches(".*(compile|classes).*")).sorted().collect(Collectors.joining(" "));
    }

    @Test
    void theCodeIsHandedOver() throws Exception {
        configure(root, "apply plugin: 'java'; apply plugin: ours; compileJava.options.encoding = 'Cp1252'");
        assertSays(request(root, 0), "name:root", "reportDir:build/reports/opflip",
                "classes:[build/classes/java/main],jars:[build/libs/root.jar]", "src/main/java", "encoding:Cp1252");
        assertSays(assertThrows(GradleException.class, () -> request(root, 1)).getMessage(), "A gate is missed");
    }

    @Test
    void aTestTaskIsASuiteOnceItHasHadItsTurn() throws Exception {
        configure(root, "apply plugin: 'java'; apply plugin: ours; test { forkEvery = 1; ignoreFailures = true;"
                + "inputs.file 'data.txt';"
                + "extensions.add('retry', new dev.opflip.gradle.PluginTest.Retry(provider { 3 })) }");
        org.gradle.api.tasks.testing.Test test = new Layout(root, true).tests.get(0);
        new Recording(test, root.files(), new UserOptions(root).describe().toMap(), true).attachTo(test);
        task(root).suites.add(":test");
        assertSays(request(root, 0), "others:[]");
        assertTrue(test.getOnlyIf().isSatisfiedBy(test));
        assertSays(request(root, 0), "options:{jvmPerClass:[true],skipFailingTests:[true],reruns:[3]}",
                "recorded:{roots:[build/classes/java/test]}");
        assertTrue(task(root).getOtherFiles().contains(root.file("data.txt")));
    }

    @Test
    void theReportsAreAnOutputIfTheBinarySaysThatTheyCanBeCached() throws Exception {
        configure(root, "apply plugin: ours; opflip { withHistory = true }");
        request(root, 0);
        assertNotNull(task(root).getTrackedReportDir());
        assertSays(brief(Files.readAllLines(folder.resolve("request")).get(0)), "options:{withHistory:[true]");
    }

    @Test
    void theReportsAreNoOutputIfItSaysNo() {
        configure(root, "apply plugin: ours");
        assertThrows(GradleException.class, () -> request(root, 2));
        assertNull(task(root).getTrackedReportDir());
    }

    @Test
    void aSkippedTaskNeedsNoBinary() {
        configure(root, "apply plugin: ours; opflip { skip = true; executable = 'missing' }");
        assertNull(task(root).getTrackedReportDir());
    }

    @Test
    void eachNamedTestTaskThatIsOnRunsFirst() {
        configure(root, "apply plugin: 'java'; apply plugin: ours;"
                + "tasks.register('off', test.class.superclass).get().enabled = false;"
                + "tasks.register('more', test.class.superclass)");
        task(root).testTasksFlag(singletonList("test,more,off"));
        assertEquals(":more :test", prerequisites(task(root)));
        task(root).testTasksFlag(singletonList("tset"));
        assertSays(assertThrows(GradleException.class, () -> new Layout(root, true)).getMessage(), "'tset'");
    }

    @Test
    void optionsComeFromTheFlagsThenTheProjectThenTheRoot() throws Exception {
        Project child = child("a");
        configure(root, "apply plugin: ours; opflip { threads = 1; mutators = ['R']; maxSurviving = 1;"
                + "reportsDirectory = file('all') }");
        configure(child, "opflip { threads = 2; maxSurviving = 2 }");
        task(root).maxSurvivingFlag("3");
        assertSays(request(child, 0), "name::a", "reportDir:a/build/reports/opflip",
                "options:{maxSurviving:[3],mutators:[R],threads:[2]}");
        assertSays(request(root, 0), "reportDir:all");
        task(root).reportDirFlag(folder + "/one");
        assertSays(request(root, 0), "reportDir:one,");
        assertSays(request(child, 0), "reportDir:one/a,");
    }

    @Test
    void aRootWithoutThePluginOnlyJoinsTheOthers() throws Exception {
        Project child = child("a");
        child("without");
        configure(root, "apply plugin: 'java'");
        child.getPluginManager().apply(OpflipPlugin.class);
        assertSays(request(root, 0), "classes:[]");
        assertEquals(":a:opflip", prerequisites(task(root)));
    }

    @Test
    void crossModuleBringsTheOtherProjectsTestsUnderThisTasksFlags() {
        Project mutated = child("a");
        Project dependent = child("b");
        configure(dependent, "apply plugin: 'java'");
        configure(mutated, "apply plugin: ours; opflip.threads = 1");
        task(mutated).crossModuleFlag(true);
        task(mutated).rerunsFlag("2");
        assertEquals("{reruns=[2]}", new UserOptions(dependent, mutated).forBinary.toString());
        assertEquals(":b:test", prerequisites(task(mutated)));
    }

    @Test
    void theFilesThatOptionsNameAreInputs() {
        configure(root, "apply plugin: ours; opflip.classPath = ['extra.jar']");
        assertEquals("[opflip.toml, opflip-accepted.txt, extra.jar]",
                brief(task(root).getModule().get().getOtherFiles().getFiles().toString()));
    }

    @Test
    void theBinaryComesFromWhereTheRootsPluginsDo() throws IOException {
        String version = ResourceBundle.getBundle("dev.opflip.gradle.plugin").getString("version");
        Path files = Files.createDirectories(folder.resolve("dev/opflip/opflip/" + version));
        Files.write(files.resolve("opflip-" + version + ".pom"), singleton("<project><groupId>dev.opflip</groupId>"
                + "<artifactId>opflip</artifactId><version>" + version + "</version></project>"));
        Path binary = Files.createFile(files.resolve("opflip-" + version + "-" + Binary.classifier() + ".exe"));
        configure(root, "buildscript.repositories.maven { url = projectDir }");
        assertEquals(singleton(binary.toFile()), Artifacts.binary(child("a")));
        assertEquals(singleton(binary.toFile()), Artifacts.binary(root));
    }
}
