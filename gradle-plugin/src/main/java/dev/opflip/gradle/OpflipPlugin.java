package dev.opflip.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.testing.Test;

/**
 * Adds the {@code opflip} task to a project and to those below it. Projects find each other's tasks
 * by name, since each may have loaded the plugin for itself.
 */
public final class OpflipPlugin implements Plugin<Project> {
    static final String NAME = "opflip";
    private static final String REPORT = "opflipReport";

    @Override
    public void apply(Project project) {
        if (applyAlone(project)) {
            project.getChildProjects().values().forEach(child -> child.getPluginManager().apply(OpflipPlugin.class));
        }
    }

    /** For the init script, which must leave the projects below to apply a plugin of their own. */
    public static boolean applyAlone(Project project) {
        if (project.getExtensions().findByName(NAME) != null) {
            return false;
        }
        project.getExtensions().create(NAME, OpflipExtension.class);
        // The root reports on the whole build.
        Project root = project.getRootProject();
        if (!root.getTasks().getNames().contains(NAME)) {
            root.getTasks().register(NAME, OpflipTask.class, task -> configureMutation(task, root));
            root.getTasks().register(REPORT, OpflipTask.class, task -> configureReport(task, root));
        }
        if (project.getParent() != null) {
            project.getTasks().register(NAME, OpflipTask.class, task -> configureMutation(task, project));
        }
        // Gradle may come to a test task and its finalizers before it comes to opflip's.
        project.getTasks().withType(Test.class).configureEach(test ->
                test.dependsOn((Callable<?>) () -> TaskGraph.holdFinalizers(test, project.getTasks().named(NAME))));
        return true;
    }

    private static void configure(OpflipTask task, Project project, Provider<Boolean> isMutated) {
        task.getModule().set(isMutated.map(withContent -> new ModuleInputs(project, new Layout(project, withContent))));
        task.getBinary().from((Callable<?>) () -> {
            File executable = new UserOptions(project).executable;
            return executable == null ? Artifacts.binary(project) : executable;
        });
    }

    private static void configureMutation(OpflipTask task, Project project) {
        task.setGroup("verification");
        task.setDescription("Runs the tests against small changes to the code, and reports those that pass.");
        task.getSkipped().set(project.provider(() -> new UserOptions(project).skip));
        Provider<Boolean> isMutated = task.getSkipped().map(skipped ->
                !skipped && task.getEnabled() && project.getExtensions().findByName(NAME) != null);
        configure(task, project, isMutated);
        Callable<List<Test>> tests = () -> isMutated.get() ? tests(project) : new ArrayList<>();
        task.dependsOn((Callable<?>) () -> {
            tests.call().forEach(test -> TaskGraph.holdFinalizers(test, task));
            return tests;
        });
        if (project.getParent() == null) {
            task.dependsOn((Callable<?>) () -> project.getSubprojects().stream()
                    .map(any -> any.getTasks().findByName(NAME)).filter(Objects::nonNull).toArray());
        } else {
            task.finalizedBy(project.getRootProject().getTasks().named(REPORT));
        }
        project.getGradle().getTaskGraph().whenReady(ready -> {
            if (ready.hasTask(task) && task.getEnabled() && !task.getSkipped().get()) {
                TaskGraph graph = new TaskGraph(project);
                List<String> mutations = graph.mutations();
                boolean joins = project.getParent() == null && !project.getSubprojects().isEmpty();
                task.plan(mutations.size() == 1 && !joins, joins ? mutations : null);
                if (isMutated.get()) {
                    tests(project).forEach(test -> graph.record(test, task));
                }
            }
        });
    }

    private static List<Test> tests(Project mutated) {
        List<Test> tests = new Layout(mutated, true).tests;
        if (new UserOptions(mutated).crossModule) {
            mutated.getRootProject().getAllprojects().stream().filter(other -> !other.equals(mutated))
                    .forEach(other -> tests.addAll(new Layout(other, true).tests));
        }
        return tests;
    }

    /** It stands in for the root's task when others run without it, as they may under {@code check}. */
    private static void configureReport(OpflipTask task, Project root) {
        configure(task, root, root.provider(() -> false));
        task.doNotTrackState("Its report is the output of the root's opflip task");
        task.mustRunAfter(NAME);
        task.onlyIf("the root's task has not run", it -> ((OpflipTask) it).lacksRootsNote());
        root.getGradle().getTaskGraph().whenReady(ready -> {
            List<String> mutations = new TaskGraph(root).mutations();
            task.getSkipped().set(mutations.size() < 2);
            task.plan(false, mutations);
        });
    }
}
