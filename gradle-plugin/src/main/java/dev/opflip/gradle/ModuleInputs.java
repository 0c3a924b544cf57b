package dev.opflip.gradle;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.util.Map;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** A project's code and options, copied out of it so that the configuration cache can keep them. */
public final class ModuleInputs {
    final UserOptions user;
    private final FileCollection classes;
    private final ConfigurableFileCollection otherFiles;
    private final Map<String, Object> code;

    ModuleInputs(Project project, Layout layout) {
        user = new UserOptions(project);
        classes = layout.classes;
        otherFiles = project.files(layout.sources, "opflip.toml", new File(project.getRootDir(), "opflip.toml"),
                new File(project.getRootDir(), "opflip-accepted.txt"));
        user.forBinary.forEach((option, values) -> {
            if (option.matches("classes|tests|classPath|additionalClasspathElements|suiteXmlFiles")) {
                otherFiles.from(values);
            }
        });
        code = new Fields().list("jars", layout.jars).list("sources", layout.sources)
                .put("encoding", layout.encoding).put("hasUnknownLayout", layout.isUnknown).toMap();
    }

    /** Absolute paths are no inputs, so that the build cache can be shared. */
    @Input
    public String getSettings() {
        return Notes.digest(user.name + user.forBinary + code.get("encoding") + code.get("hasUnknownLayout"));
    }

    @Classpath
    public FileCollection getClasses() {
        return classes;
    }

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public FileCollection getOtherFiles() {
        return otherFiles;
    }

    Fields describe() {
        Fields module = user.describe().list("classes", classes);
        code.forEach(module::put);
        return module;
    }
}
