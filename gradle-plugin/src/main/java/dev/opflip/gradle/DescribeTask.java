package dev.opflip.gradle;

import dev.opflip.plugin.Fields;
import groovy.json.JsonOutput;
import groovy.json.JsonSlurper;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.UUID;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Describes a project's tests for {@code crossModule}, since only a project itself may resolve its class path. */
@DisableCachingByDefault(because = "The description holds absolute paths, and may hold secrets")
public abstract class DescribeTask extends DefaultTask {
    @Nested
    public abstract Property<ModuleInputs> getModule();

    @OutputFile
    public abstract RegularFileProperty getFile();

    /** Unlike the module's own inputs, this changes when a file only moves. */
    @Input
    public Map<String, Object> getContent() {
        return getModule().get().describe();
    }

    @TaskAction
    public void describe() throws IOException {
        // The stamp passes a change in this task's inputs on to the tasks that read its output.
        Fields content = new Fields().text("stamp", UUID.randomUUID()).put("module", getContent());
        Path file = getFile().get().getAsFile().toPath();
        // A temporary file is readable by its owner alone.
        Path written = Files.createTempFile(file.getParent(), null, null);
        Files.write(written, JsonOutput.toJson(content.toMap()).getBytes(StandardCharsets.UTF_8));
        Files.move(written, file, StandardCopyOption.REPLACE_EXISTING);
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> read(File file) {
        return ((Map<String, Map<String, Object>>) new JsonSlurper().parse(file, "UTF-8")).get("module");
    }
}
