package dev.opflip.gradle;

import dev.opflip.plugin.Fields;
import groovy.json.JsonOutput;
import groovy.json.JsonSlurper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.codehaus.groovy.runtime.ResourceGroovyMethods;
import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.StopExecutionException;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestDescriptor;
import org.gradle.api.tasks.testing.TestListener;
import org.gradle.api.tasks.testing.TestResult;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;

/** Runs a test task with the recorder, and leaves a note of its suite and of what that depends on. */
final class Recording implements Action<Task>, TestListener {
    private final Notes notes;
    private final FileCollection binary;
    private final File root;
    private final Map<String, Object> module;
    private final boolean isDry;
    private final Map<String, Object> options;
    private final File stored;
    private final File key;

    private transient Test test;
    private transient Fields suite;
    private transient List<File> otherFiles;
    private transient File folder;

    Recording(Test task, FileCollection binary, Map<String, Object> module, boolean isDry) {
        this.binary = binary;
        this.module = module;
        this.isDry = isDry;
        notes = new Notes(task.getProject());
        root = task.getProject().getRootDir();
        // A real run stays up to date through a dry one, and so must its recording.
        stored = task.getProject().getLayout().getBuildDirectory()
                .file("tmp/opflipRecordings/" + task.getName() + (isDry ? ".dry" : "")).get().getAsFile();
        key = new File(task.getProject().getGradle().getGradleUserHomeDir(), "opflip/recordings.key");
        // From the test-retry plugin.
        Object retry = task.getExtensions().findByName("retry");
        boolean retries = retry != null && InvokerHelper.getMetaClass(retry).hasProperty(retry, "maxRetries") != null;
        options = new Fields()
                .option("jvmPerClass", task.getForkEvery() > 0)
                .option("skipFailingTests", task.getIgnoreFailures())
                .option("reruns", retries ? Layout.get(retry, "maxRetries.orNull") : null).toMap();
    }

    /** Only once the task graph is known, so that other builds run the task as it was. */
    void attachTo(Test task) {
        task.usesService(notes.service);
        task.onlyIf("opflip notes its turn", it -> noteTurn((Test) it));
        task.doFirst(this);
        // A plugin that starts the tests' JVM itself, as one for ScalaTest does, calls no listener.
        task.doLast("opflip notes the tests", it -> finish());
        if (isDry) {
            DryRun.spareEarlierResults(task);
            return;
        }
        // Gradle does not track these, but the recording holds them.
        Map<String, Object> changed = new TreeMap<>(task.getEnvironment());
        changed.entrySet().removeAll(new ProcessBuilder().environment().entrySet());
        task.getInputs().property("opflip", Notes.digest("" + changed + task.getWorkingDir() + options));
        task.getOutputs().upToDateWhen(it -> stored.exists() && key.exists() && noteStored());
        task.getOutputs().doNotCacheIf("opflip records it", it -> true);
    }

    /** So far it is a suite without tests, as it stays if Gradle finds no class to run. */
    private boolean noteTurn(Test task) {
        test = task;
        suite = new Fields().text("name", test.getName()).put("options", options)
                .list("tests", test.getTestClassesDirs()).list("classPath", test.getClasspath())
                .put("recorded", new Fields().list("roots", test.getTestClassesDirs()).toMap());
        otherFiles = new ArrayList<>(test.getInputs().getFiles().minus(test.getClasspath()).getFiles());
        otherFiles.add(new File(module.get("directory") + "/opflip.toml"));
        JavaInstallationMetadata jdk = test.getJavaLauncher().get().getMetadata();
        module.put("suites", Collections.singletonList(suite.toMap()));
        notes.all().put(test.getPath(), new Fields().put("module", module).put("otherFiles", otherFiles)
                .put("classPath", test.getClasspath().plus(test.getTestClassesDirs()).getFiles())
                .text("settings", jdk.getVendor() + jdk.getLanguageVersion() + module.get("options")).toMap());
        return true;
    }

    private boolean noteStored() {
        suite.put("stored", new Fields().text("file", stored).text("key", key).toMap());
        return otherFiles.add(new File(stored + ".fingerprint"));
    }

    @Override
    @SuppressWarnings("unchecked")
    public void execute(Task task) {
        try {
            Files.deleteIfExists(stored.toPath());
        } catch (IOException failure) {
            throw new GradleException("opflip cannot record the tests", failure);
        }
        folder = new File(call("__folder", null));
        notes.deleteAtTheEnd(folder);
        String line = call("__recorder", folder);
        if (line.isEmpty()) {
            if (folder.delete() && isDry) {
                throw new StopExecutionException();
            }
            return;
        }
        Map<String, Object> answer = (Map<String, Object>) new JsonSlurper().parseText(line);
        test.getJvmArgumentProviders().add(() -> Collections.singleton((String) answer.get("argument")));
        test.addTestListener(this);
        if (isDry) {
            DryRun.start(test, (Map<String, List<String>>) answer.get("choice"));
        }
    }

    /** Unlike a last action, this also runs when the task fails. */
    @Override
    public void afterSuite(TestDescriptor ended, TestResult result) {
        if (ended.getParent() == null) {
            finish();
            if (isDry) {
                DryRun.end(test);
            }
        }
    }

    private void finish() {
        if (folder != null && folder.exists()) {
            try {
                noteStored();
                call("__recorded", folder);
            } finally {
                ResourceGroovyMethods.deleteDir(folder);
            }
        }
    }

    private String call(String command, File about) {
        String request = JsonOutput.toJson(OpflipTask.request(root, module, false).put("runsTests", !isDry).toMap());
        List<String> answer = new ArrayList<>();
        OpflipTask.call(binary, test, it -> it.record(command, request, about, answer::add, test.getLogger()::error));
        return String.join("", answer);
    }

    @Override
    public void beforeSuite(TestDescriptor started) { }

    @Override
    public void beforeTest(TestDescriptor started) { }

    @Override
    public void afterTest(TestDescriptor ended, TestResult result) { }
}
