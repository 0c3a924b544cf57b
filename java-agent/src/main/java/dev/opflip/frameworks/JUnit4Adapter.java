package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import dev.opflip.runtime.Protocol.NodeKind;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;

/** Runs one JUnit 3 or JUnit 4 class. */
final class JUnit4Adapter {
    private static final List<String> ORDER_OR_RUNNER = Arrays.asList(
            "org.junit.FixMethodOrder", "org.junit.runner.OrderWith", "org.junit.runner.RunWith");

    private final Class<?> type;
    private final Observer observer;
    private final RunNotifier notifier = new RunNotifier();

    JUnit4Adapter(Class<?> type, Observer observer) {
        this.type = type;
        this.observer = observer;
    }

    void run(List<String> ids, Filters filters) {
        String name = type.getName();
        observer.started(node(name, name, isDivisible() ? NodeKind.DIVISIBLE : NodeKind.INDIVISIBLE));
        try {
            Runner runner = Request.aClass(type).getRunner();
            Map<String, Set<String>> announced = new HashMap<>();
            if (filters.filtersMethods()) {
                addLeaves(runner.getDescription(), announced);
            }
            // Their tests are named by sentences.
            boolean isExact = runner.getClass().getName().matches("(munit|org\\.scalatest\\w*)\\..*");
            announced.forEach((className, names) -> filters.admitIfNamedLate(className, names, isExact));
            Selection selection = new Selection(new HashSet<>(ids), filters, isExact);
            // An unfiltered runner makes its class-level checks, such as for unused stubs.
            if (!selection.takesAllOf(runner.getDescription())) {
                if (!selection.shouldRun(runner.getDescription())) {
                    throw new NoTestsRemainException();
                }
                selection.apply(runner);
            }
            notifier.addListener(new Listener());
            runner.run(notifier);
            notifier.fireTestRunFinished(new Result());
        } catch (NoTestsRemainException | StoppedByUserException nothingLeft) {
            // Not a failure.
        } catch (Throwable failure) {
            observer.failed(failure);
        }
        observer.finished(name);
    }

    private static void addLeaves(Description test, Map<String, Set<String>> methodsByClass) {
        test.getChildren().forEach(child -> addLeaves(child, methodsByClass));
        if (test.isTest()) {
            methodsByClass.computeIfAbsent(test.getClassName(), key -> new HashSet<>()).add(test.getMethodName());
        }
    }

    private boolean isDivisible() {
        for (Annotation annotation : type.getAnnotations()) {
            if (ORDER_OR_RUNNER.contains(annotation.annotationType().getName())) {
                return false;
            }
        }
        try {
            type.getMethod("suite");
            return false;
        } catch (NoSuchMethodException plainClass) {
            return true;
        }
    }

    private Node node(String id, String name, NodeKind kind) {
        return new Node(id, name, type.getName(), Framework.JUNIT4, kind);
    }

    private final class Listener extends RunListener {
        @Override
        public void testStarted(Description test) {
            String id = test.getDisplayName();
            observer.started(node(id, type.getName() + "." + id, NodeKind.TEST));
        }

        @Override
        public void testFailure(Failure failure) {
            observer.failed(failure.getException());
        }

        @Override
        public void testFinished(Description test) {
            observer.finished(test.getDisplayName());
            if (observer.isDecided()) {
                notifier.pleaseStop();
            }
        }
    }

    private final class Selection extends Filter {
        private final Set<String> ids;
        private final Filters filters;
        private final boolean isExact;

        Selection(Set<String> ids, Filters filters, boolean isExact) {
            this.isExact = isExact;
            this.ids = ids;
            this.filters = filters;
        }

        @Override
        public boolean shouldRun(Description description) {
            if (description.isTest()) {
                return ids.isEmpty() ? isAdmitted(description) : ids.contains(description.getDisplayName());
            }
            for (Description child : description.getChildren()) {
                if (shouldRun(child)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public String describe() {
            return "opflip's selection";
        }

        boolean takesAllOf(Description description) {
            for (Description child : description.getChildren()) {
                if (!takesAllOf(child)) {
                    return false;
                }
            }
            return ids.isEmpty() && (description.isSuite() || isAdmitted(description));
        }

        private boolean isAdmitted(Description test) {
            return isInGroups(test) && filters.admits(test.getClassName(), test.getMethodName(), isExact);
        }

        private boolean isInGroups(Description test) {
            List<Class<?>> categories = new ArrayList<>();
            for (Category category : Arrays.asList(test.getAnnotation(Category.class),
                    type.getAnnotation(Category.class))) {
                if (category != null) {
                    categories.addAll(Arrays.asList(category.value()));
                }
            }
            return (filters.includedGroups.isEmpty() || anyExtends(categories, filters.includedGroups))
                    && !anyExtends(categories, filters.excludedGroups);
        }

        private boolean anyExtends(List<Class<?>> categories, List<String> names) {
            for (Class<?> category : categories) {
                List<Class<?>> parents = new ArrayList<>(Arrays.asList(category.getInterfaces()));
                parents.add(category.getSuperclass());
                parents.remove(null);
                if (names.contains(category.getName()) || anyExtends(parents, names)) {
                    return true;
                }
            }
            return false;
        }
    }
}
