package dev.opflip.gradle;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.provider.Provider;

/** What the user set for a project: the few options that the plugin acts on, and the rest for the binary. */
final class UserOptions {
    final String name;
    final File directory;
    final boolean skip;
    final boolean crossModule;
    final File executable;
    final File reportDir;
    /** Null for the usual ones. */
    final List<?> testTasks;
    final Map<String, Object> forBinary;

    /** The flags of {@code mutating} tasks hold for all the tests that they run. */
    UserOptions(Project project, Project... mutating) {
        name = project.getParent() == null ? project.getName() : project.getPath();
        directory = project.getProjectDir();
        Deque<Project> lineage = new ArrayDeque<>();
        for (Project ancestor = project; ancestor != null; ancestor = ancestor.getParent()) {
            lineage.addFirst(ancestor);
        }
        Fields options = new Fields();
        lineage.forEach(ancestor -> addBlock(ancestor, ancestor == project, options));
        lineage.forEach(ancestor -> addFlags(ancestor, options));
        Arrays.stream(mutating).forEach(other -> addFlags(other, options));
        forBinary = options.toMap();
        skip = "true".equals(take("skip"));
        crossModule = "true".equals(take("crossModule"));
        String binary = take("executable");
        executable = binary == null ? null : project.getRootProject().file(binary);
        reportDir = reportDir(project, take("reportDir"), take("reportsDirectory"));
        testTasks = (List<?>) forBinary.remove("testTasks");
    }

    Fields describe() {
        return new Fields().text("name", name).text("directory", directory).text("reportDir", reportDir)
                .put("options", forBinary);
    }

    private static void addBlock(Project project, boolean isOwn, Fields options) {
        Object found = project.getExtensions().findByName(OpflipPlugin.NAME);
        if (found instanceof OpflipExtension) {
            OpflipExtension block = (OpflipExtension) found;
            options.option("testTasks", block.getTestTasks().getOrNull());
            block.byName().forEach((name, property) -> {
                if (isOwn || !name.matches("reportDir|reportsDirectory")) {
                    options.option(name, ((Provider<?>) property).getOrNull());
                }
            });
        }
    }

    /** Those of the projects above count too, since {@code :opflip} starts the tasks below it without flags. */
    private static void addFlags(Project project, Fields options) {
        Task task = project.getTasks().findByName(OpflipPlugin.NAME);
        if (task != null) {
            ((Map<?, ?>) task.property("flags")).forEach((flag, value) -> options.option(flag.toString(), value));
        }
    }

    private String take(String option) {
        List<?> values = (List<?>) forBinary.remove(option);
        return values == null ? null : values.get(0).toString();
    }

    private static File reportDir(Project project, String own, String pits) {
        String given = own == null ? pits : own;
        if (given == null) {
            return project.getLayout().getBuildDirectory().dir("reports/opflip").get().getAsFile();
        }
        File folder = project.file(given);
        // One folder for all projects is the root's, and the others get subfolders.
        boolean isShared = project.getParent() != null
                && folder.equals(new UserOptions(project.getRootProject()).reportDir);
        return isShared ? new File(folder, project.getPath().substring(1).replace(':', '-')) : folder;
    }
}
