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
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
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
public abstract class OpflipTask extends OptionFlags {
    private final Map<String, Object> flags = new LinkedHashMap<>();
    /** Not kept in the configuration cache, since {@code opflip.toml} can change without it. */
    private transient Boolean tracked;

    @Inject
    @SuppressWarnings("this-escape")
    public OpflipTask() {
        onlyIf("opflip is not skipped", task -> !((OpflipTask) task).getSkipped().get());
        getOutputs().doNotCacheIf("The descriptions of other modules are stamped",
                task -> !((OpflipTask) task).getOtherModules().isEmpty());
        getOutputs().upToDateWhen(task -> ((OpflipTask) task).isTracked());
        getOutputs().cacheIf("The results follow from the inputs alone", task -> ((OpflipTask) task).isTracked());
    }

    @Nested
    public abstract Property<ModuleInputs> getModule();

    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getBinary();

    /** With {@code crossModule}, the descriptions of the other projects. */
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getOtherModules();

    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getModuleReports();

    @Input
    public abstract Property<Boolean> getAlone();

    @Input
    public abstract Property<Boolean> getReportsOnTheWhole();

    @Internal
    public abstract Property<Boolean> getSkipped();

    @Internal
    public abstract DirectoryProperty getRootDir();

    @Internal
    public abstract DirectoryProperty getReportDir();

    /** Gradle empties an output that it has no record of making, as a restored history or a killed run's journal is. */
    @Optional
    @OutputDirectory
    public File getTrackedReportDir() {
        return isTracked() ? getReportDir().get().getAsFile() : null;
    }

    /** Gradle asks several times, and for a task that it will skip too. */
    private boolean isTracked() {
        if (tracked == null) {
            tracked = getEnabled() && !getSkipped().get() && askIfCacheable();
        }
        return tracked;
    }

    private boolean askIfCacheable() {
        Fields request = request(getModule().get().describeOptions().toMap());
        try {
            return binary().isCacheable(JsonOutput.toJson(request.toMap()));
        } catch (IOException | InterruptedException failure) {
            throw new GradleException("opflip: cannot run " + getBinary().getSingleFile(), failure);
        }
    }

    private Binary binary() throws IOException {
        File file = getBinary().getSingleFile();
        if (!file.isFile()) {
            throw new GradleException("opflip: the executable " + file + " does not exist");
        }
        return Binary.ofArtifact(file, getTemporaryDir());
    }

    private Fields request(Map<String, Object> module) {
        return new Fields()
                .text("tool", "gradle")
                .text("root", getRootDir().get())
                .put("alone", getAlone().get())
                .put("module", module);
    }

    @Option(option = "test-tasks", description = "The test tasks whose tests count [default: test]")
    public void testTasksFlag(List<String> names) {
        override("testTasks", Arrays.asList(String.join(",", names).split(",")));
    }

    @Override
    void override(String name, Object value) {
        flags.put(name, value);
    }

    Map<String, Object> flags() {
        return flags;
    }

    @TaskAction
    public void mutate() throws IOException, InterruptedException {
        Fields request = request(getModule().get().describe()).put("others", otherModules());
        if (getReportsOnTheWhole().get()) {
            request.list("reports", getModuleReports());
        }
        Ending ending = binary().run(JsonOutput.toJson(request.toMap()), getLogger()::lifecycle, getLogger()::error);
        if (!ending.isSuccess()) {
            throw new GradleException(ending.message());
        }
    }

    /** A flag holds for all the tests that this task runs. */
    @SuppressWarnings("unchecked")
    private List<Object> otherModules() {
        Map<String, Object> flagged = new LinkedHashMap<>(getModule().get().getOptions());
        flagged.keySet().retainAll(flags.keySet());
        List<Object> modules = new ArrayList<>();
        for (File file : getOtherModules()) {
            Map<String, Object> module = DescribeTask.read(file);
            ((Map<String, Object>) module.get("options")).putAll(flagged);
            modules.add(module);
        }
        return modules;
    }
}
