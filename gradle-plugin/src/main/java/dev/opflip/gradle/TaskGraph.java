package dev.opflip.gradle;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.execution.TaskExecutionGraph;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.testing.Test;
import org.gradle.testing.jacoco.tasks.JacocoReportBase;

/** What follows from the tasks that this build is about to run. */
final class TaskGraph {
    private static final String IS_RECORDED = "opflipRecords";

    private final TaskExecutionGraph graph;
    private final List<String> requested;

    TaskGraph(Project project) {
        graph = project.getGradle().getTaskGraph();
        requested = project.getGradle().getStartParameter().getTaskNames().stream()
                .map(path -> path.substring(path.lastIndexOf(':') + 1)).collect(Collectors.toList());
    }

    /** The paths of the {@code opflip} tasks that are not switched off. */
    List<String> mutations() {
        return graph.getAllTasks().stream()
                .filter(task -> task.getName().equals(OpflipPlugin.NAME) && task.getEnabled())
                .filter(task -> !Boolean.TRUE.equals(((Provider<?>) task.property("skipped")).get()))
                .map(Task::getPath).collect(Collectors.toList());
    }

    void record(Test test, OpflipTask mutation) {
        mutation.suites.add(test.getPath());
        if (!graph.hasTask(test)) {
            throw new GradleException("opflip learns its tests from " + test.getPath()
                    + ", which is excluded. Do not exclude it, or pass -x opflip too.");
        } else if (!test.getExtensions().getExtraProperties().has(IS_RECORDED)) {
            test.getExtensions().getExtraProperties().set(IS_RECORDED, true);
            boolean isDry = !isWanted(test);
            if (isDry) {
                dropReaders(test);
            }
            UserOptions options = new UserOptions(test.getProject(), mutation.getProject());
            new Recording(test, mutation.getBinary(), options.describe().toMap(), isDry).attachTo(test);
        }
    }

    static Set<? extends Task> finalizers(Task task) {
        return task.getFinalizedBy().getDependencies(task);
    }

    /** Whether the build would run it without opflip. In doubt, yes. */
    private boolean isWanted(Task task) {
        return requested.stream().anyMatch(name -> maySelect(name, task)) || graph.getAllTasks().stream()
                .filter(other -> !other.getName().startsWith(OpflipPlugin.NAME))
                .filter(other -> graph.getDependencies(other).contains(task))
                .anyMatch(dependent -> !finalizers(task).contains(dependent) || isWanted(dependent));
    }

    /** Gradle takes abbreviations. */
    private boolean maySelect(String name, Task task) {
        return name.equals(task.getName()) || name.regionMatches(true, 0, task.getName(), 0, 1)
                && graph.getAllTasks().stream().noneMatch(any -> any.getName().equals(name));
    }

    /** A dry run has no results for them. Other finalizers stay, since they may clean up. */
    private void dropReaders(Task task) {
        for (Task finalizer : finalizers(task)) {
            if (graph.hasTask(finalizer) && !isWanted(finalizer)
                    && (finalizer instanceof JacocoReportBase || graph.getDependencies(finalizer).contains(task))) {
                finalizer.setEnabled(false);
                dropReaders(finalizer);
            }
        }
    }
}
