package dev.opflip.gradle;

import dev.opflip.plugin.Binary;
import dev.opflip.plugin.Ending;
import dev.opflip.plugin.Fields;
import groovy.json.JsonOutput;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.gradle.api.GradleException;
import org.gradle.api.Task;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.options.Option;

/** Mutation-tests one project. In the root project, it then reports on the whole build. */
@CacheableTask
@SuppressWarnings("this-escape")
public abstract class OpflipTask extends OptionFlags {
    private final Map<String, Object> flags = new LinkedHashMap<>();
    /** The paths of the test tasks that count. */
    final List<String> suites = new ArrayList<>();

    private final Notes notes = new Notes(getProject());
    private final ObjectFactory objects = getProject().getObjects();
    private final File root = getProject().getRootDir();
    private boolean alone;
    private boolean joins;
    /** The paths of the tasks whose reports this one joins. */
    private final List<String> parts = new ArrayList<>();
    /** Not kept in the configuration cache, since {@code opflip.toml} can change without it. */
    private transient Boolean tracked;

    @Inject
    public OpflipTask() {
        usesService(notes.service);
        // A run takes every core, so with --parallel one waits for another.
        usesService(getProject().getGradle().getSharedServices()
                .registerIfAbsent(OpflipPlugin.NAME, Notes.Service.class, spec -> spec.getMaxParallelUsages().set(1)));
        onlyIf("opflip is not skipped", task -> ((OpflipTask) task).begins());
        getOutputs().upToDateWhen(task -> ((OpflipTask) task).isTracked());
        getOutputs().cacheIf("The results follow from the inputs alone", task -> ((OpflipTask) task).isTracked());
    }

    /** Call it once the task graph is known. */
    void plan(boolean isAlone, List<String> tasksToJoin) {
        alone = isAlone;
        joins = tasksToJoin != null;
        if (joins) {
            parts.addAll(tasksToJoin);
            parts.remove(getPath());
        }
        // It comes after any condition of the user's. A task that they skip may have left a report of other code.
        onlyIf("opflip notes its turn", task -> ((OpflipTask) task).noteTurn());
    }

    /** After a failure, some parts have no note, and there is nothing to join. */
    private boolean begins() {
        notes.all().put(getPath(), new LinkedHashMap<>());
        return !getSkipped().get() && notes.all().keySet().containsAll(parts);
    }

    boolean lacksRootsNote() {
        return notes.of(Arrays.asList(":" + OpflipPlugin.NAME), "module").isEmpty();
    }

    private boolean noteTurn() {
        UserOptions user = getModule().get().user;
        notes.all().put(getPath(), new Fields().put("module", user.describe().toMap())
                .put("otherFiles", Arrays.asList(user.reportDir, new File(user.directory, "opflip.toml")))
                .text("settings", user.name + user.forBinary).toMap());
        return true;
    }

    @Nested
    public abstract Property<ModuleInputs> getModule();

    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getBinary();

    @Internal
    public abstract Property<Boolean> getSkipped();

    @Classpath
    public FileCollection getClassPaths() {
        return objects.fileCollection().from(notes.of(suites, "classPath"));
    }

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public FileCollection getOtherFiles() {
        return objects.fileCollection().from(notes.of(suites, "otherFiles"), notes.of(parts, "otherFiles"));
    }

    @Input
    public String getSettings() {
        return Notes.digest("" + alone + joins + notes.of(suites, "settings") + notes.of(parts, "settings"));
    }

    /** Gradle empties an output that it has no record of making, as a restored history or a killed run's journal is. */
    @Optional
    @OutputDirectory
    public File getTrackedReportDir() {
        return isTracked() ? getModule().get().user.reportDir : null;
    }

    /** Gradle asks several times, and for a task that it will skip too. */
    private boolean isTracked() {
        if (tracked == null) {
            String request = JsonOutput.toJson(request(root, getModule().get().user.describe().toMap(), alone).toMap());
            tracked = getEnabled() && !getSkipped().get()
                    && ending(getBinary(), this, it -> it.askIfCacheable(request)).isSuccess();
        }
        return tracked;
    }

    private static Ending ending(FileCollection binary, Task caller, Binary.Call call) {
        try {
            return call.on(Binary.ofArtifact(binary.getSingleFile(), caller.getTemporaryDir()));
        } catch (IOException | InterruptedException failure) {
            throw new GradleException("opflip: cannot run " + binary.getSingleFile(), failure);
        }
    }

    static void call(FileCollection binary, Task caller, Binary.Call call) {
        Ending ending = ending(binary, caller, call);
        if (!ending.isSuccess()) {
            throw new GradleException(ending.message());
        }
    }

    static Fields request(File root, Map<String, Object> module, boolean alone) {
        return new Fields().text("tool", "gradle").text("root", root).put("alone", alone).put("module", module);
    }

    @Option(option = "test-tasks", description = "The test tasks whose tests count [default: the usual one]")
    public void testTasksFlag(List<String> names) {
        override("testTasks", Arrays.asList(String.join(",", names).split(",")));
    }

    @Internal
    public Map<String, Object> getFlags() {
        return flags;
    }

    @Override
    void override(String name, Object value) {
        flags.put(name, value);
    }

    @TaskAction
    public void mutate() {
        String request = JsonOutput.toJson(request(root, getModule().get().describe().toMap(), alone)
                .put("others", notes.of(suites, "module"))
                .put("parts", joins ? notes.of(parts, "module") : null).toMap());
        Map<String, Object> note = notes.all().remove(getPath());
        call(getBinary(), this, it -> it.run(request, getLogger()::lifecycle, getLogger()::error, System.out));
        notes.all().compute(getPath(), (path, none) -> note);
    }
}
