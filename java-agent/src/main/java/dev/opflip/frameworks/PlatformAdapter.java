package dev.opflip.frameworks;

import dev.opflip.runtime.Internals;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform, version 1.7 and later. */
final class PlatformAdapter {
    private static final String AUTODETECT = "junit.jupiter.extensions.autodetection.enabled";
    /** Probes and budgets need one test at a time. */
    private static final String[] PARALLEL_SWITCHES = {
        "junit.jupiter.execution.parallel.enabled",
        "junit.vintage.execution.parallel.enabled",
        "cucumber.execution.parallel.enabled",
    };

    private static ConfigurationParameters userParameters;
    private static boolean mayAutodetect;

    private final Filters filters;
    private final Launcher launcher = openLauncher();

    PlatformAdapter(Filters filters) {
        this.filters = filters;
        if (userParameters == null) {
            userParameters = LauncherDiscoveryRequestBuilder.request().build().getConfigurationParameters();
            mayAutodetect = isOursTheOnlyExtension();
        }
    }

    /** Returns the classes in which an engine found tests. */
    Set<String> run(List<Target> targets, boolean skipAfterFailure, Observer observer) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (Target target : targets) {
            if (target.ids.isEmpty()) {
                request.selectors(DiscoverySelectors.selectClass(target.className));
            }
            for (String id : target.ids) {
                request.selectors(DiscoverySelectors.selectUniqueId(id));
            }
        }
        if (!filters.includedGroups.isEmpty()) {
            request.filters(TagFilter.includeTags(filters.includedGroups));
        }
        if (!filters.excludedGroups.isEmpty()) {
            request.filters(TagFilter.excludeTags(filters.excludedGroups));
        }
        if (filters.filtersMethods()) {
            request.filters((PostDiscoveryFilter) test -> FilterResult.includedIf(admits(test)));
        }
        for (String parallel : PARALLEL_SWITCHES) {
            request.configurationParameter(parallel, "false");
        }
        if (skipAfterFailure && mayAutodetect) {
            request.configurationParameter(AUTODETECT, "true");
        }
        TestPlan plan = launcher.discover(request.build());
        Set<String> found = new HashSet<>();
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier topLevel : plan.getChildren(engine)) {
                found.add(PlatformListener.classNameOf(topLevel));
            }
        }
        Skipping.observer = observer;
        launcher.execute(plan, new PlatformListener(observer, areClassesDivisible()));
        return found;
    }

    /** The Platform caches a fact about each type of annotation that it meets, the project's own too. */
    static void forgetAnnotations() {
        try {
            Class<?> owner = Class.forName("org.junit.platform.commons.util.AnnotationUtils");
            ((Map<?, ?>) Internals.field(owner, "repeatableAnnotationContainerCache").get(null)).clear();
        } catch (ReflectiveOperationException absent) {
            // Not every version has the cache.
        }
    }

    private boolean admits(TestDescriptor test) {
        TestSource source = test.getSource().orElse(null);
        return !(source instanceof MethodSource)
                || filters.admits(((MethodSource) source).getClassName(), ((MethodSource) source).getMethodName());
    }

    private static boolean areClassesDivisible() {
        Optional<String> lifecycle = userParameters.get("junit.jupiter.testinstance.lifecycle.default");
        return !userParameters.get("junit.jupiter.testmethod.order.default").isPresent()
                && !"per_class".equalsIgnoreCase(lifecycle.orElse("").trim());
    }

    /** One session for all requests, or each would look for engines again. Sessions are new in 1.8. */
    private static Launcher openLauncher() {
        try {
            return LauncherFactory.openSession().getLauncher();
        } catch (NoSuchMethodError older) {
            return LauncherFactory.create();
        }
    }

    /** Turning detection on for {@link SkipWhenDecided} must not wake extensions that the user's build leaves off. */
    private static boolean isOursTheOnlyExtension() {
        try {
            List<URL> lists = Collections.list(
                    ClassLoader.getSystemResources("META-INF/services/org.junit.jupiter.api.extension.Extension"));
            return lists.size() == 1;
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Apart from {@link SkipWhenDecided}, which cannot load without Jupiter. */
    static final class Skipping {
        static volatile Observer observer;

        private Skipping() {
        }
    }
}
