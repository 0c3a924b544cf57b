package dev.opflip.frameworks;

import java.util.ArrayList;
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
    /** The same, for frameworks whose names may hold brackets that are no rows. */
    private final SortedSet<String> exactTests = new TreeSet<>();
    /** Classes with tests that are newer than the recording. Each is given as {@code Class#*}. */
    private final List<String> wholeClasses = new ArrayList<>();

    /** Methods are spelled {@code com.example.FooTest#bar}. */
    public Filters(List<String> includedGroups, List<String> excludedGroups, List<String> suiteFiles,
            List<String> excludedMethods, List<String> includedTests, List<String> listeners) {
        this.includedGroups = includedGroups;
        this.excludedGroups = excludedGroups;
        this.suiteFiles = suiteFiles;
        this.listeners = listeners;
        this.excludedMethods = new HashSet<>(excludedMethods);
        exactTests.addAll(includedTests);
        for (String test : includedTests) {
            this.includedTests.add(test.startsWith("[") ? test : withoutRow(test));
            if (test.endsWith("#*")) {
                wholeClasses.add(test.substring(0, test.length() - 2));
            }
        }
    }

    boolean filtersMethods() {
        return !excludedMethods.isEmpty() || !includedTests.isEmpty();
    }

    /** Whether a recorded build has run what has this id on the Platform, if there is one. */
    boolean admits(String id) {
        return includedTests.isEmpty() || includedTests.contains(id)
                || wholeClasses.stream().anyMatch(name -> id.contains(":" + name + "]"));
    }

    boolean admits(String className, String methodName) {
        return admits(className, methodName, false);
    }

    boolean admits(String className, String name, boolean isExact) {
        String test = isExact ? className + "#" + name : withoutRow(className + "#" + name);
        return !excludedMethods.contains(test) && (includedTests.isEmpty()
                || (isExact ? exactTests : includedTests).contains(test)
                || wholeClasses.contains(className.split("\\$")[0]));
    }

    /**
     * Some runners name their tests only as they run them, or by values that a mutant changes. If the build ran a
     * test of this class that is not among those that the runner announces, all that it announces are admitted.
     */
    void admitIfNamedLate(String className, Set<String> announcedNames, boolean isExact) {
        SortedSet<String> admitted = isExact ? exactTests : includedTests;
        Set<String> announced = new HashSet<>();
        announcedNames.forEach(it -> announced.add(isExact ? className + "#" + it : withoutRow(className + "#" + it)));
        if (!announced.containsAll(admitted.subSet(className + "#", className + "$"))) {
            admitted.addAll(announced);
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
