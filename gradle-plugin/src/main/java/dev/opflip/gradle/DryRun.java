package dev.opflip.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.junit.JUnitOptions;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.api.tasks.testing.testng.TestNGOptions;
import org.gradle.testing.jacoco.plugins.JacocoTaskExtension;

/** Sets up a test task that only opflip needs, and that therefore only finds its tests. */
final class DryRun {
    private DryRun() {
    }

    /** Before the task starts, since Gradle then fixes its outputs. */
    static void spareEarlierResults(Test test) {
        test.doNotTrackState("opflip only has it find the tests");
        test.getBinaryResultsDirectory().set(new File(test.getTemporaryDir(), "opflip"));
        test.getReports().all(report -> report.getRequired().set(false));
        JacocoTaskExtension jacoco = test.getExtensions().findByType(JacocoTaskExtension.class);
        if (jacoco != null) {
            jacoco.setOutput(JacocoTaskExtension.Output.NONE);
        }
    }

    /** {@code choice} has the user's own filters, from {@code src/options/build/choice.rs}. */
    static void start(Test test, Map<String, List<String>> choice) {
        test.getLogger().lifecycle("Gradle now finds the tests for opflip, and runs none");
        // Gradle 8.0 lacks this setter.
        if (test.getForkEvery() > 0) {
            test.setForkEvery(0);
        }
        test.setMaxParallelForks(1);
        // Some runners do run their tests. opflip deals with those that fail.
        test.setIgnoreFailures(true);
        // The binary then picks among all the classes that are not excluded.
        if (!choice.get("includes").isEmpty()) {
            test.setIncludes(new ArrayList<>()).getFilter().setIncludePatterns();
        }
        Object options = test.getOptions();
        String kind = options instanceof JUnitPlatformOptions ? "Tags"
                : options instanceof JUnitOptions ? "Categories" : "Groups";
        replace(Layout.get(options, "include" + kind), choice.get("groups"));
        replace(Layout.get(options, "exclude" + kind), choice.get("excludedGroups"));
        if (options instanceof TestNGOptions && !choice.get("suiteXmlFiles").isEmpty()) {
            ((TestNGOptions) options).setSuiteXmlFiles(new ArrayList<>());
            ((TestNGOptions) options).suites(choice.get("suiteXmlFiles").stream().map(File::new).toArray(File[]::new));
        }
    }

    @SuppressWarnings("unchecked")
    private static void replace(Object groups, List<String> users) {
        if (!users.isEmpty()) {
            ((Set<String>) groups).clear();
            ((Set<String>) groups).addAll(users);
        }
    }

    /** Gradle objects to a run without tests, unless a filter may be the cause. */
    static void end(Test test) {
        test.getFilter().excludeTestsMatching("*").setFailOnNoMatchingTests(false);
    }
}
