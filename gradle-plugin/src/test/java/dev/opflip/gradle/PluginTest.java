package dev.opflip.gradle;

import static dev.opflip.plugin.Fixture.assertSays;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singleton;
import static java.util.Collections.singletonList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.opflip.plugin.Binary;
import dev.opflip.plugin.Fixture;
import groovy.json.JsonOutput;
import groovy.lang.Binding;
import groovy.lang.GroovyShell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ResourceBundle;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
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

    private static String prerequisites(Task task) {
        return task.getTaskDependencies().getDependencies(task).stream().map(Task::getPath)
                .filter(path -> path.matches(".*(opflip|prepare).*")).sorted().collect(Collectors.joining(" "));
    }

    @Test
    void theTestTasksSettingsAreHandedOver() throws Exception {
        configure(root, "apply plugin: 'java'; apply plugin: ours; tasks.register('prepare');"
                + "compileJava.options.encoding = 'Cp1252';"
                + "test { dependsOn 'prepare'; useJUnitPlatform { includeTags 'a'; excludeTags 'b' }; forkEvery = 1;"
                + "ignoreFailures = true; enableAssertions = false; workingDir = 'work'; systemProperty 'p', 1;"
                + "environment 'V', 2; environment.remove('PATH'); include 'i'; exclude 'e';"
                + "filter { includeTestsMatching 'I'; excludeTestsMatching 'E' };"
                + "extensions.add('retry', new dev.opflip.gradle.PluginTest.Retry(provider { 3 })) }");
        assertSays(request(root, 0), "alone:true", "name:root", "reportDir:build/reports/opflip",
                "classes:[build/classes/java/main],jars:[build/libs/root.jar]", "src/main/java", "encoding:Cp1252",
                "tests:[build/classes/java/test]", "workingDirectory:work", "jvmPerClass:[true]",
                "skipFailingTests:[true],reruns:[3]",
                "includedGroups:[a],excludedGroups:[b]", "jvmArgs:[-da,-Dp=1",
                "environment:{V:2},unset:[PATH]", "includes:[i],excludes:[e],includedNames:[I],excludedNames:[E]");
        assertFalse(request(root, 0).contains("reports:["));
        assertEquals(":prepare", prerequisites(task(root)));
        assertSays(assertThrows(GradleException.class, () -> request(root, 1)).getMessage(), "A gate is missed");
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
    void eachNamedTestTaskIsASuiteWithItsOwnFramework() throws Exception {
        configure(root, "apply plugin: 'java'; apply plugin: ours;"
                + "test.useJUnit { includeCategories 'c' };"
                + "tasks.register('off', test.class.superclass).get().enabled = false;"
                + "tasks.register('ng', test.class.superclass) { testClassesDirs = files(); classpath = files();"
                + "useTestNG { excludeGroups 'g'; suites 's.xml' } }");
        task(root).testTasksFlag(singletonList("test,ng,off"));
        String request = request(root, 0);
        assertSays(request, "jvmPerClass:[false],skipFailingTests:[false],includedGroups:[c]",
                "excludedGroups:[g],suiteXmlFiles:[s.xml]");
        assertFalse(request.contains("name:off") || request.contains("-da"), request);
        task(root).testTasksFlag(singletonList("tset"));
        assertSays(assertThrows(GradleException.class, () -> ModuleInputs.prerequisites(root)).getMessage(), "'tset'");
    }

    @Test
    void optionsComeFromTheFlagsThenTheProjectThenTheRoot() throws Exception {
        Project child = child("a");
        configure(root, "apply plugin: ours; opflip { threads = 1; mutators = ['R']; maxSurviving = 1;"
                + "reportsDirectory = file('all') }");
        configure(child, "opflip { threads = 2; maxSurviving = 2 }");
        task(root).maxSurvivingFlag("3");
        assertSays(request(child, 0), "alone:false", "name::a", "reportDir:a/build/reports/opflip",
                "options:{maxSurviving:[3],mutators:[R],threads:[2]}");
        assertSays(request(root, 0), "reportDir:all", "reports:[a/build/reports/opflip]");
        task(root).reportDirFlag(folder + "/one");
        assertSays(request(root, 0), "reportDir:one,", "reports:[one/a]");
    }

    @Test
    void theRootJoinsOnlyTheProjectsThatRun() throws Exception {
        List<Project> children = asList(child("a"), child("skipped"), child("disabled"));
        child("without");
        configure(root, "apply plugin: 'java'");
        children.forEach(child -> child.getPluginManager().apply(OpflipPlugin.class));
        configure(children.get(1), "opflip.skip = true");
        task(children.get(2)).setEnabled(false);
        assertSays(request(root, 0), "classes:[]", "suites:[]", "reports:[a/build/reports/opflip]");
        assertEquals(":a:opflip", prerequisites(task(root)));
        assertEquals(asList(true, false), Stream.of(task(children.get(0)), task(children.get(1)))
                .map(task -> task.getOnlyIf().isSatisfiedBy(task)).collect(Collectors.toList()));
    }

    @Test
    void crossModuleBringsTheOtherProjectsTestsUnderThisTasksFlags() throws Exception {
        Project mutated = child("a");
        Project dependent = child("b");
        configure(dependent, "apply plugin: 'java'");
        configure(mutated, "apply plugin: ours; opflip.threads = 1");
        task(mutated).crossModuleFlag(true);
        task(mutated).rerunsFlag("2");
        for (Project other : asList(root, dependent)) {
            DescribeTask describe = (DescribeTask) other.getTasks().getByName("opflipDescribe");
            Files.createDirectories(describe.getFile().get().getAsFile().toPath().getParent());
            describe.describe();
            Fixture.assertIsPrivate(describe.getFile().get().getAsFile().toPath());
        }
        assertSays(request(mutated, 0), "name::b,directory:b,reportDir:b/build/reports/opflip,options:{reruns:[2]}",
                "tests:[b/build/classes/java/test]");
        assertEquals(":b:opflipDescribe :opflipDescribe", prerequisites(task(mutated)));
    }

    @Test
    void aChangedSettingChangesTheInputsButTheBuildsPlaceDoesNot() {
        configure(root, "apply plugin: 'java'; apply plugin: ours; opflip.classPath = ['extra.jar']");
        String before = new ModuleInputs(root, true).getSuites().get(0).getFingerprint();
        configure(root, "test { environment 'V', 'new'; inputs.file 'data.txt' }");
        ModuleInputs after = new ModuleInputs(root, true);
        assertNotEquals(before, after.getSuites().get(0).getFingerprint());
        assertFalse(before.contains(folder.toString()), before);
        assertSays(brief(after.getNamedByOptions().getFiles().toString()), "[opflip.toml, extra.jar]");
        assertTrue(after.getSuites().get(0).getOtherFiles().contains(root.file("data.txt")));
    }

    private File jar(String name, String entry, String moduleName) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue(moduleName == null ? "Other" : "Automatic-Module-Name", "m");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)), manifest)) {
            jar.putNextEntry(new ZipEntry(entry));
        }
        return folder.resolve(name).toFile();
    }

    @Test
    void onlyTestsThatAreAModuleRunOnTheModulePath() throws IOException {
        File tests = Files.createDirectory(folder.resolve("tests")).toFile();
        List<File> classPath = asList(tests, jar("plain.jar", "A.class", null), jar("named.jar", "A.class", "m"),
                jar("versioned.jar", "META-INF/versions/9/module-info.class", null), new File("missing"));
        assertEquals(emptyList(), ModulePath.arguments(singleton(tests), classPath));
        Files.createFile(tests.toPath().resolve("module-info.class"));
        assertEquals("[--module-path=tests:named.jar:versioned.jar,--add-modules=ALL-MODULE-PATH]",
                brief(JsonOutput.toJson(ModulePath.arguments(singleton(tests), classPath))));
    }

    @Test
    void theTestTaskCanTurnTheModulePathOff() throws Exception {
        configure(root, "apply plugin: 'java'; apply plugin: ours");
        Path tests = Files.createDirectories(folder.resolve("build/classes/java/test"));
        Files.createFile(tests.resolve("module-info.class"));
        assertSays(request(root, 0), "--module-path=build/classes/java/test,");
        configure(root, "test.modularity.inferModulePath = false");
        assertFalse(request(root, 0).contains("--module-path"));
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

    @Test
    void aMissingLauncherIsResolvedAtTheVersionOfTheEngine() throws IOException {
        File launcher = jar("junit-platform-launcher-1.9.jar", "A.class", null);
        configure(root, "repositories.flatDir { dirs projectDir }");
        String engine = "junit-platform-engine-1.9.jar";
        assertEquals(singleton(launcher), Artifacts.missingLauncher(root, root.files("other.jar", engine)));
        assertTrue(Artifacts.missingLauncher(root, root.files(engine, launcher)).isEmpty());
        assertTrue(Artifacts.missingLauncher(root, root.files("other.jar")).isEmpty());
    }
}
