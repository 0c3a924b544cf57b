package dev.opflip.frameworks;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which tests of the test classes run. Groups are tag expressions, category class names or TestNG groups. */
public final class Filters {
    final List<String> includedGroups;
    final List<String> excludedGroups;
    /** TestNG's own selection. If there are any, no other framework runs. */
    final List<String> suiteFiles;
    private final Set<String> excludedMethods;

    /** Methods are spelled {@code com.example.FooTest#bar}. */
    public Filters(List<String> includedGroups, List<String> excludedGroups, List<String> suiteFiles,
            List<String> excludedMethods) {
        this.includedGroups = includedGroups;
        this.excludedGroups = excludedGroups;
        this.suiteFiles = suiteFiles;
        this.excludedMethods = new HashSet<>(excludedMethods);
    }

    boolean filtersMethods() {
        return !excludedMethods.isEmpty();
    }

    boolean admits(String className, String methodName) {
        return !filtersMethods() || !excludedMethods.contains(className + "#" + methodName);
    }
}
