package dev.opflip.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;

/**
 * Adds the {@code opflip} task to a project and to those below it. Projects find each other's tasks
 * by name, since each may have loaded the plugin for itself.
 */
public final class OpflipPlugin implements Plugin<Project> {
    static final String NAME = "opflip";
    private static final String DESCRIBE = "opflipDescribe";

    /** A run takes every core, so with {@code --parallel} one waits for another. */
    public abstract static class Turn implements BuildService<BuildServiceParameters.None> {
    }

    @Override
    public void apply(Project project) {
        if (project.getExtensions().findByName(NAME) != null) {
            return;
        }
        project.getExtensions().create(NAME, OpflipExtension.class);
        registerMutation(project);
        // The root reports on the whole build, and any project's tests may count for this one's code.
        registerMutation(project.getRootProject());
        project.getRootProject().getAllprojects().forEach(OpflipPlugin::registerDescription);
        project.getChildProjects().values().forEach(child -> child.getPluginManager().apply(OpflipPlugin.class));
    }

    private static void registerDescription(Project project) {
        if (project.getTasks().getNames().contains(DESCRIBE)) {
            return;
        }
        project.getTasks().register(DESCRIBE, DescribeTask.class, task -> {
            task.getModule().set(project.provider(() -> new ModuleInputs(project, true)));
            task.getFile().set(project.getLayout().getBuildDirectory().file("tmp/" + DESCRIBE + "/module.json"));
            task.dependsOn((Callable<?>) () -> ModuleInputs.prerequisites(project));
        });
    }

    private static void registerMutation(Project project) {
        if (project.getTasks().getNames().contains(NAME)) {
            return;
        }
        Provider<Turn> turn = project.getGradle().getSharedServices()
                .registerIfAbsent(NAME, Turn.class, spec -> spec.getMaxParallelUsages().set(1));
        project.getTasks().register(NAME, OpflipTask.class, task -> {
            task.setGroup("verification");
            task.setDescription("Runs the tests against small changes to the code, and reports those that pass.");
            task.usesService(turn);
            configure(task, project);
        });
    }

    private static void configure(OpflipTask task, Project project) {
        Provider<UserOptions> options = project.provider(() -> new UserOptions(project));
        Callable<Boolean> isMutated = () -> project.getExtensions().findByName(NAME) != null;
        task.getModule().set(project.provider(() -> new ModuleInputs(project, isMutated.call())));
        task.dependsOn((Callable<?>) () -> isMutated.call() ? ModuleInputs.prerequisites(project) : new Object[0]);
        task.getReportDir().fileProvider(options.map(user -> user.reportDir));
        task.getRootDir().set(project.getRootDir());
        task.getAlone().set(project.getRootProject().getSubprojects().isEmpty());
        task.getReportsOnTheWhole().set(project.getParent() == null && !project.getSubprojects().isEmpty());
        task.getSkipped().set(options.map(user -> user.skip));
        task.getBinary().from((Callable<?>) () -> {
            UserOptions user = options.get();
            return user.executable == null ? Artifacts.binary(project) : user.executable;
        });
        task.getOtherModules().from((Callable<?>) () -> options.get().crossModule ? descriptions(project) : null);
        task.getModuleReports().from((Callable<?>) () -> project.getParent() == null ? reports(project) : null);
    }

    private static List<Task> descriptions(Project mutated) {
        List<Task> tasks = new ArrayList<>();
        for (Project project : mutated.getRootProject().getAllprojects()) {
            if (!project.equals(mutated)) {
                tasks.add(project.getTasks().getByName(DESCRIBE));
            }
        }
        return tasks;
    }

    private static List<FileCollection> reports(Project root) {
        List<FileCollection> reports = new ArrayList<>();
        for (Project project : root.getSubprojects()) {
            Task task = project.getTasks().findByName(NAME);
            // One that does not run may have left a report of other code.
            if (task != null && task.getEnabled() && !new UserOptions(project).skip) {
                reports.add(root.files(new UserOptions(project).reportDir).builtBy(task));
            }
        }
        return reports;
    }
}
