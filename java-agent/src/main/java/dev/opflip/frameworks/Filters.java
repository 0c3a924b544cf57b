package dev.opflip.frameworks;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Which tests of the test classes run. Groups are tag expressions, category class names or TestNG groups. */
public final class Filters {
    final List<String> includedGroups;
    final List<String> excludedGroups;
    /** TestNG's own selection. If there are any, no other framework runs. */
    final List<String> suiteFiles;
    /** TestNG's, by class. */
    final List<String> listeners;
    private final Set<String> excludedMethods;
    /** What a recorded build has run, as {@code Class#method} or the Platform's id. Empty if there was none. */
    private final SortedSet<String> includedTests = new TreeSet<>();

    /** Methods are spelled {@code com.example.FooTest#bar}. */
    public Filters(List<String> includedGroups, List<String> excludedGroups, List<String> suiteFiles,
            List<String> excludedMethods, List<String> includedTests, List<String> listeners) {
        this.includedGroups = includedGroups;
        this.excludedGroups = excludedGroups;
        this.suiteFiles = suiteFiles;
        this.listeners = listeners;
        this.excludedMethods = new HashSet<>(excludedMethods);
        includedTests.forEach(test -> this.includedTests.add(test.startsWith("[") ? test : withoutRow(test)));
    }

    boolean filtersMethods() {
        return !excludedMethods.isEmpty() || !includedTests.isEmpty();
    }

    /** Whether a recorded build has run this, if there is one. */
    boolean admits(String id) {
        return includedTests.isEmpty() || includedTests.contains(id);
    }

    boolean admits(String className, String methodName) {
        String test = withoutRow(className + "#" + methodName);
        return !excludedMethods.contains(test) && admits(test);
    }

    /**
     * Some JUnit 4 runners name their tests only as they run them. If the build ran a test of this class that is not
     * among those that the runner announces, all that it announces are admitted.
     */
    void admitIfNamedLate(String className, Set<String> announcedMethods) {
        Set<String> announced = new HashSet<>();
        announcedMethods.forEach(method -> announced.add(withoutRow(className + "#" + method)));
        Set<String> ofClass = includedTests.subSet(className + "#", className + "$");
        if (!announced.containsAll(ofClass)) {
            includedTests.addAll(announced);
        }
    }

    /** A parameterised test's name ends in its row, which may differ from run to run. */
    private static String withoutRow(String test) {
        int end = test.indexOf('#') + 1;
        while (end < test.length() && "[(".indexOf(test.charAt(end)) < 0) {
            end++;
        }
        return test.substring(0, end);
    }
}
