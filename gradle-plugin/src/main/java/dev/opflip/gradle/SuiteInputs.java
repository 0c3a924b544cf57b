package dev.opflip.gradle;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.testing.Test;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;
import org.gradle.jvm.toolchain.JavaLauncher;

/** What opflip takes from one test task. Absolute paths are no inputs, so that the build cache can be shared. */
public final class SuiteInputs {
    private final FileCollection tests;
    private final FileCollection classPath;
    private final FileCollection otherFiles;
    private final File workingDirectory;
    private final File java;
    private final boolean infersModulePath;
    private final List<String> jvmArgs;
    private final Map<String, Object> options;
    private final Map<String, Object> settings;
    private final String fingerprint;

    SuiteInputs(Project project, Test test) {
        FileCollection declared = test.getClasspath();
        tests = test.getTestClassesDirs();
        classPath = declared.plus(project.files((Callable<?>) () -> Artifacts.missingLauncher(project, declared)));
        otherFiles = test.getInputs().getFiles().minus(declared);
        workingDirectory = test.getWorkingDir();
        JavaLauncher launcher = test.getJavaLauncher().get();
        JavaInstallationMetadata jdk = launcher.getMetadata();
        java = launcher.getExecutablePath().getAsFile();
        infersModulePath = test.getModularity().getInferModulePath().get() && jdk.getLanguageVersion().asInt() > 8;
        jvmArgs = TestSettings.jvmArgs(test);
        options = TestSettings.options(test).toMap();
        settings = TestSettings.environment(test).text("name", test.getName())
                .put("selection", TestSettings.selection(test).toMap()).toMap();
        String all = jdk.getVendor() + jdk.getLanguageVersion() + infersModulePath + workingDirectory + jvmArgs
                + options + settings;
        fingerprint = all.replace(project.getRootDir().getPath(), "");
    }

    @Classpath
    public FileCollection getTests() {
        return tests;
    }

    @Classpath
    public FileCollection getClassPath() {
        return classPath;
    }

    /** What the build has declared that the tests read. */
    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public FileCollection getOtherFiles() {
        return otherFiles;
    }

    @Input
    public String getFingerprint() {
        return fingerprint;
    }

    Map<String, Object> describe() {
        List<String> arguments = new ArrayList<>(jvmArgs);
        if (infersModulePath) {
            arguments.addAll(ModulePath.arguments(tests, classPath));
        }
        Fields allOptions = new Fields().option("jvm", java);
        options.forEach(allOptions::put);
        Fields suite = new Fields()
                .list("tests", tests)
                .list("classPath", classPath)
                .text("workingDirectory", workingDirectory)
                .put("options", allOptions.toMap())
                .list("jvmArgs", arguments);
        settings.forEach(suite::put);
        return suite.toMap();
    }
}
