package dev.opflip.frameworks;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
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

    void run(List<String> ids, Groups groups) {
        String name = type.getName();
        observer.started(node(name, name, isDivisible() ? Node.Kind.DIVISIBLE : Node.Kind.INDIVISIBLE));
        try {
            Runner runner = Request.aClass(type).getRunner();
            // An unfiltered runner makes its class-level checks, such as for unused stubs.
            if (!ids.isEmpty() || !groups.included.isEmpty() || !groups.excluded.isEmpty()) {
                Filter filter = new Selection(new HashSet<>(ids), groups);
                if (ids.isEmpty() && !filter.shouldRun(runner.getDescription())) {
                    throw new NoTestsRemainException();
                }
                filter.apply(runner);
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

    private Node node(String id, String name, Node.Kind kind) {
        return new Node(id, name, type.getName(), Framework.JUNIT4, kind);
    }

    private final class Listener extends RunListener {
        @Override
        public void testStarted(Description test) {
            String id = test.getDisplayName();
            observer.started(node(id, type.getName() + "." + id, Node.Kind.TEST));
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
        private final Groups groups;

        Selection(Set<String> ids, Groups groups) {
            this.ids = ids;
            this.groups = groups;
        }

        @Override
        public boolean shouldRun(Description description) {
            if (description.isTest()) {
                return ids.isEmpty() ? isInGroups(description) : ids.contains(description.getDisplayName());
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

        private boolean isInGroups(Description test) {
            List<Class<?>> categories = new ArrayList<>();
            for (Category category : Arrays.asList(test.getAnnotation(Category.class),
                    type.getAnnotation(Category.class))) {
                if (category != null) {
                    categories.addAll(Arrays.asList(category.value()));
                }
            }
            return (groups.included.isEmpty() || anyExtends(categories, groups.included))
                    && !anyExtends(categories, groups.excluded);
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
