package dev.opflip.frameworks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.scalatest.DynaTags;
import org.scalatest.Filter;
import org.scalatest.ParallelTestExecution;
import org.scalatest.Suite;
import scala.Option;
import scala.Predef$;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Set;

/** Which tests of a ScalaTest suite run, with those of its nested suites. */
final class ScalaTestSelection {
    private static final Set<String> CHOSEN = new Set.Set1<>("dev.opflip.Chosen");

    private final List<Suite> suites = new ArrayList<>();

    ScalaTestSelection(Suite outermost) {
        suites.add(outermost);
        for (int i = 0; i < suites.size(); i++) {
            suites.addAll(listOf(suites.get(i).nestedSuites().iterator()));
        }
    }

    boolean hasParallelTests() {
        return suites.stream().anyMatch(ParallelTestExecution.class::isInstance);
    }

    /** Takes all that the filters admit if there are no ids. */
    Filter filter(List<String> ids, Filters filters) throws ReflectiveOperationException {
        // Several suites may have one id.
        java.util.Map<String, HashSet<String>> announced = new HashMap<>();
        suites.forEach(suite -> announced.computeIfAbsent(suite.suiteId(), id -> new HashSet<>())
                .addAll(listOf(suite.testNames().iterator())));
        announced.forEach((id, names) -> filters.admitIfNamedLate(id, names, true));
        Map<String, Map<String, Set<String>>> chosen = emptyMap();
        boolean isAll = true;
        for (Suite suite : suites) {
            String id = suite.suiteId();
            Map<String, Set<String>> tests = chosen.contains(id) ? chosen.get(id).get() : emptyMap();
            Map<String, Set<String>> tags = suite.tags();
            for (String name : listOf(suite.testNames().iterator())) {
                boolean isChosen = ids.isEmpty() ? filters.admits(id, name, true) && isInGroups(tags.get(name), filters)
                        : ids.contains(id + "." + name);
                tests = isChosen ? updated(tests, name, CHOSEN) : tests;
                isAll &= isChosen;
            }
            chosen = updated(chosen, id, tests);
        }
        return new Filter(Option.apply(isAll ? null : CHOSEN), Filter.apply$default$2(), false,
                new DynaTags(emptyMap(), chosen));
    }

    private static boolean isInGroups(Option<Set<String>> tags, Filters filters) {
        List<String> own = tags.isEmpty() ? new ArrayList<>() : listOf(tags.get().iterator());
        return (filters.includedGroups.isEmpty() || own.stream().anyMatch(filters.includedGroups::contains))
                && own.stream().noneMatch(filters.excludedGroups::contains);
    }

    private static <T> List<T> listOf(Iterator<T> items) {
        List<T> list = new ArrayList<>();
        while (items.hasNext()) {
            list.add(items.next());
        }
        return list;
    }

    static <T> Map<String, T> emptyMap() {
        return Predef$.MODULE$.Map().empty();
    }

    /** The method's descriptor differs between versions of Scala. */
    @SuppressWarnings("unchecked")
    static <T> Map<String, T> updated(Map<String, T> map, String key, T value) throws ReflectiveOperationException {
        return (Map<String, T>) Map.class.getMethod("updated", Object.class, Object.class).invoke(map, key, value);
    }
}
