package dev.opflip.gradle;

import dev.opflip.plugin.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestFrameworkOptions;
import org.gradle.api.tasks.testing.junit.JUnitOptions;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.api.tasks.testing.testng.TestNGOptions;

/** Reads the settings of a test task. */
final class TestSettings {
    private TestSettings() {
    }

    /** System properties are among them, since Gradle sets those before the JVM starts. */
    static List<String> jvmArgs(Test test) {
        List<String> arguments = new ArrayList<>(test.getAllJvmArgs());
        if (!test.getEnableAssertions()) {
            arguments.add(0, "-da");
        }
        return arguments;
    }

    /** Only what the build changed: the rest would be stale when the configuration cache is reused. */
    static Fields environment(Test test) {
        // Unlike System.getenv, this does not make every variable an input of that cache.
        Map<String, String> inherited = new ProcessBuilder().environment();
        Map<String, Object> changed = new TreeMap<>(test.getEnvironment());
        Set<String> unset = new TreeSet<>(inherited.keySet());
        unset.removeAll(changed.keySet());
        changed.entrySet().removeIf(entry -> String.valueOf(entry.getValue()).equals(inherited.get(entry.getKey())));
        return new Fields().pairs("environment", changed).list("unset", unset);
    }

    static Fields selection(Test test) {
        return new Fields()
                .text("by", "gradle")
                .list("includes", test.getIncludes())
                .list("excludes", test.getExcludes())
                .list("includedNames", test.getFilter().getIncludePatterns())
                .list("excludedNames", test.getFilter().getExcludePatterns());
    }

    static Fields options(Test test) {
        Fields options = new Fields()
                .option("jvmPerClass", test.getForkEvery() > 0)
                .option("skipFailingTests", test.getIgnoreFailures())
                .option("reruns", retries(test));
        TestFrameworkOptions framework = test.getOptions();
        if (framework instanceof JUnitPlatformOptions) {
            JUnitPlatformOptions platform = (JUnitPlatformOptions) framework;
            addGroups(options, platform.getIncludeTags(), platform.getExcludeTags());
        } else if (framework instanceof JUnitOptions) {
            JUnitOptions junit = (JUnitOptions) framework;
            addGroups(options, junit.getIncludeCategories(), junit.getExcludeCategories());
        } else if (framework instanceof TestNGOptions) {
            TestNGOptions testNg = (TestNGOptions) framework;
            addGroups(options, testNg.getIncludeGroups(), testNg.getExcludeGroups());
            options.option("suiteXmlFiles", testNg.getSuiteXmlFiles());
        }
        return options;
    }

    private static void addGroups(Fields options, Set<String> included, Set<String> excluded) {
        options.option("includedGroups", included).option("excludedGroups", excluded);
    }

    /** From the test-retry plugin, whose types are not on this plugin's class path. */
    private static Object retries(Test test) {
        Object retry = test.getExtensions().findByName("retry");
        boolean isKnown = retry != null && InvokerHelper.getMetaClass(retry).hasProperty(retry, "maxRetries") != null;
        return isKnown ? ((Provider<?>) InvokerHelper.getProperty(retry, "maxRetries")).getOrNull() : null;
    }
}
