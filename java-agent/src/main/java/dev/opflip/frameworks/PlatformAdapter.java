package dev.opflip.frameworks;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform, version 1.7 and later. */
final class PlatformAdapter {
    private static final String[] SWITCHED_OFF = {
        // Probes and budgets need one test at a time. patches.rs sees to the other engines.
        "junit.vintage.execution.parallel.enabled",
        // The platform's own reports are the build's, and would be written after every trial.
        "junit.platform.listeners.uid.tracking.enabled",
        "junit.platform.reporting.open.xml.enabled",
    };

    private final Filters filters;
    private LauncherSession session;
    private final Launcher launcher = openLauncher();
    private final ConfigurationParameters userParameters =
            LauncherDiscoveryRequestBuilder.request().build().getConfigurationParameters();

    PlatformAdapter(Filters filters) {
        this.filters = filters;
    }

    /** Returns the classes in which an engine found tests. */
    Set<String> run(List<Target> targets, Observer observer) {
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
        for (String feature : SWITCHED_OFF) {
            request.configurationParameter(feature, "false");
        }
        TestPlan plan = launcher.discover(request.build());
        Set<String> found = new HashSet<>();
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier topLevel : plan.getChildren(engine)) {
                found.add(PlatformListener.classNameOf(topLevel));
            }
        }
        launcher.execute(plan, new PlatformListener(observer, areClassesDivisible()));
        return found;
    }

    /** A session's listeners tear down what they have set up. */
    void close() {
        if (session != null) {
            session.close();
        }
    }

    private boolean admits(TestDescriptor test) {
        TestSource source = test.getSource().orElse(null);
        if (source instanceof MethodSource) {
            return filters.admits(((MethodSource) source).getClassName(), ((MethodSource) source).getMethodName());
        }
        return !test.getChildren().isEmpty() || filters.admits(test.getUniqueId().toString());
    }

    private boolean areClassesDivisible() {
        Optional<String> lifecycle = userParameters.get("junit.jupiter.testinstance.lifecycle.default");
        return !"per_class".equalsIgnoreCase(lifecycle.orElse("").trim());
    }

    /** One session for all requests, or each would look for engines again. Sessions are new in 1.8. */
    private Launcher openLauncher() {
        try {
            session = LauncherFactory.openSession();
            return session.getLauncher();
        } catch (NoSuchMethodError older) {
            return LauncherFactory.create();
        }
    }
}
