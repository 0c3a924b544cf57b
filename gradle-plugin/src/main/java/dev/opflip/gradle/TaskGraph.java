package dev.opflip.gradle;

import java.util.HashSet;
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
    /** Those that the command leads to, and among them those that it would run without opflip too. */
    private final Set<Task> needed = new HashSet<>();
    private final Set<Task> wanted = new HashSet<>();

    TaskGraph(Project project) {
        graph = project.getGradle().getTaskGraph();
        Set<String> names = graph.getAllTasks().stream().map(Task::getName).collect(Collectors.toSet());
        for (String path : project.getGradle().getStartParameter().getTaskNames()) {
            String name = path.substring(path.lastIndexOf(':') + 1);
            // It may be an abbreviation.
            graph.getAllTasks().stream().filter(task -> names.contains(name) ? task.getName().equals(name)
                    : name.regionMatches(true, 0, task.getName(), 0, 1)).forEach(task -> visit(task, true));
        }
    }

    private void visit(Task task, boolean isWanted) {
        if (graph.hasTask(task) && (needed.add(task) | (isWanted && wanted.add(task)))) {
            boolean isOurs = task.getName().equals(OpflipPlugin.NAME);
            graph.getDependencies(task).forEach(first -> visit(first, !isOurs || !(first instanceof Test)));
            if (isWanted) {
                finalizers(task).forEach(last -> visit(last, true));
            }
        }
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
            // The command is not known in an included build.
            boolean isDry = needed.contains(mutation) && !wanted.contains(test);
            if (isDry) {
                dropFinalizers(test);
            }
            UserOptions options = new UserOptions(test.getProject(), mutation.getProject());
            new Recording(test, mutation.getBinary(), options.describe().toMap(), isDry).attachTo(test);
        }
    }

    private static Set<? extends Task> finalizers(Task task) {
        return task.getFinalizedBy().getDependencies(task);
    }

    /** As opposed to one that reads the task's results, or runs more tests. */
    private static boolean mayCleanUp(Task finalizer, Task task) {
        return !(finalizer instanceof JacocoReportBase || finalizer instanceof Test
                || finalizer.getTaskDependencies().getDependencies(finalizer).contains(task));
    }

    /** One may stop a database that the tests need. Returns no task, so that it can pass for a dependency. */
    static Object[] holdFinalizers(Test test, Object mutation) {
        finalizers(test).stream().filter(last -> !last.getName().equals(OpflipPlugin.NAME) && mayCleanUp(last, test))
                .forEach(last -> last.mustRunAfter(mutation));
        return new Object[0];
    }

    private void dropFinalizers(Task task) {
        for (Task last : finalizers(task)) {
            if (last.getEnabled() && !needed.contains(last) && !mayCleanUp(last, task)) {
                last.setEnabled(false);
                dropFinalizers(last);
            }
        }
    }
}
