package dev.opflip.gradle;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.bundling.Jar;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;

/** What a project's results depend on, copied out of the project so that the configuration cache can keep it. */
public final class ModuleInputs {
    private final String name;
    private final File directory;
    private final File reportDir;
    private final Map<String, Object> options;
    private final FileCollection classes;
    private final FileCollection sources;
    private final String encoding;
    private final FileCollection namedByOptions;
    private final List<File> jars = new ArrayList<>();
    private final List<SuiteInputs> suites = new ArrayList<>();

    ModuleInputs(Project project, boolean withContent) {
        UserOptions user = new UserOptions(project);
        name = project.getParent() == null ? project.getName() : project.getPath();
        directory = project.getProjectDir();
        reportDir = user.reportDir;
        options = user.forBinary;
        List<Object> named = new ArrayList<>();
        named.add(project.file("opflip.toml"));
        named.add(new File(project.getRootDir(), "opflip.toml"));
        options.forEach((option, values) -> {
            if (option.matches("classes|tests|classPath|additionalClasspathElements|suiteXmlFiles")) {
                named.add(values);
            }
        });
        namedByOptions = project.files(named);
        SourceSetContainer sourceSets = project.getExtensions().findByType(SourceSetContainer.class);
        SourceSet main = withContent && sourceSets != null ? sourceSets.findByName("main") : null;
        classes = main == null ? project.files() : main.getOutput().getClassesDirs();
        sources = main == null ? project.files() : project.files(main.getAllSource().getSrcDirs());
        Task compile = main == null ? null : project.getTasks().findByName(main.getCompileJavaTaskName());
        encoding = compile instanceof JavaCompile ? ((JavaCompile) compile).getOptions().getEncoding() : null;
        Task jar = main == null ? null : project.getTasks().findByName(main.getJarTaskName());
        if (jar instanceof Jar) {
            jars.add(((Jar) jar).getArchiveFile().get().getAsFile());
        }
        if (withContent) {
            testTasks(project).forEach(test -> suites.add(new SuiteInputs(project, test)));
        }
    }

    private static List<Test> testTasks(Project project) {
        List<Test> tests = new ArrayList<>();
        for (Object name : new UserOptions(project).testTasks) {
            Task task = project.getTasks().findByName(name.toString());
            if (task instanceof Test && task.getEnabled()) {
                tests.add((Test) task);
            } else if (!name.equals("test") && project.getRootProject().getAllprojects().stream()
                    .noneMatch(any -> any.getTasks().withType(Test.class).getNames().contains(name))) {
                throw new GradleException("opflip: testTasks names '" + name + "', but no project has that test task");
            }
        }
        return tests;
    }

    /** Whatever the build does before it runs the tests. */
    static List<Object> prerequisites(Project project) {
        return testTasks(project).stream().map(Task::getTaskDependencies).collect(Collectors.toList());
    }

    @Input
    public String getName() {
        return name;
    }

    @Input
    public Map<String, Object> getOptions() {
        return options;
    }

    @Input
    @Optional
    public String getEncoding() {
        return encoding;
    }

    @Classpath
    public FileCollection getClasses() {
        return classes;
    }

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public FileCollection getSources() {
        return sources;
    }

    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public FileCollection getNamedByOptions() {
        return namedByOptions;
    }

    @Nested
    public List<SuiteInputs> getSuites() {
        return suites;
    }

    Fields describeOptions() {
        return new Fields()
                .text("name", name)
                .text("directory", directory)
                .text("reportDir", reportDir)
                .put("options", options);
    }

    /** The classes must have been compiled. */
    Map<String, Object> describe() {
        return describeOptions()
                .list("classes", classes)
                .list("jars", jars)
                .list("sources", sources)
                .put("encoding", encoding)
                .put("suites", suites.stream().map(SuiteInputs::describe).collect(Collectors.toList()))
                .toMap();
    }
}
