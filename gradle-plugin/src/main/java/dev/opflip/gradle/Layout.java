package dev.opflip.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.GradleException;
import org.gradle.api.NamedDomainObjectCollection;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.bundling.Jar;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;

/** Where a project has its code, and which tasks test it. */
final class Layout {
    final ConfigurableFileCollection classes;
    final ConfigurableFileCollection sources;
    final List<File> jars = new ArrayList<>();
    final List<Test> tests = new ArrayList<>();
    String encoding;
    boolean isUnknown;

    private final Project project;

    /** Without content, it has neither. */
    Layout(Project project, boolean withContent) {
        this.project = project;
        classes = project.files();
        sources = project.files();
        if (!withContent) {
            return;
        }
        List<Object> usualTests = new ArrayList<>();
        if (project.getPluginManager().hasPlugin("org.jetbrains.kotlin.multiplatform")) {
            for (Object target : (Iterable<?>) get(project.getExtensions().getByName("kotlin"), "targets")) {
                if (get(target, "platformType").toString().equals("jvm")) {
                    addKotlinTarget(target);
                    usualTests.add(get(target, "name") + "Test");
                }
            }
        }
        if (usualTests.isEmpty()) {
            usualTests.add("test");
            isUnknown = !addSourceSet("main") && project.getTasks().withType(JavaCompile.class).getNames().stream()
                    .anyMatch(name -> !name.contains("Test"));
        }
        List<?> named = new UserOptions(project).testTasks;
        (named == null ? usualTests : named).forEach(name -> addTest(name.toString()));
    }

    /** For the types of other plugins, which are not on this one's class path. */
    static Object get(Object owner, String path) {
        Object value = owner;
        for (String name : path.split("\\.")) {
            value = InvokerHelper.getProperty(value, name);
        }
        return value;
    }

    private boolean addSourceSet(String name) {
        SourceSetContainer all = project.getExtensions().findByType(SourceSetContainer.class);
        SourceSet set = all == null ? null : all.findByName(name);
        if (set != null) {
            classes.from(set.getOutput().getClassesDirs());
            sources.from(set.getAllSource().getSrcDirs());
            Task compile = project.getTasks().findByName(set.getCompileJavaTaskName());
            encoding = compile instanceof JavaCompile ? ((JavaCompile) compile).getOptions().getEncoding() : null;
            addJar(set.getJarTaskName());
        }
        return set != null;
    }

    private void addKotlinTarget(Object target) {
        Object main = ((NamedDomainObjectCollection<?>) get(target, "compilations")).getByName("main");
        classes.from(get(main, "output.classesDirs"));
        ((Iterable<?>) get(main, "allKotlinSourceSets")).forEach(set -> sources.from(get(set, "kotlin.srcDirs")));
        addJar(get(target, "artifactsTaskName").toString());
        // The target's Java, which older versions of Kotlin's plugin keep in main.
        if (!addSourceSet(get(target, "name") + "Main")) {
            addSourceSet("main");
        }
    }

    private void addJar(String name) {
        Task jar = project.getTasks().findByName(name);
        if (jar instanceof Jar) {
            jars.add(((Jar) jar).getArchiveFile().get().getAsFile());
        }
    }

    private void addTest(String name) {
        Task task = project.getTasks().findByName(name);
        if (task instanceof Test && task.getEnabled()) {
            tests.add((Test) task);
        } else if (!name.equals("test") && project.getRootProject().getAllprojects().stream()
                .noneMatch(any -> any.getTasks().withType(Test.class).getNames().contains(name))) {
            throw new GradleException("opflip: testTasks names '" + name + "', but no project has that test task");
        }
    }
}
