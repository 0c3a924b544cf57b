package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import dev.opflip.runtime.Protocol.NodeKind;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.scalatest.Args;
import org.scalatest.ConfigMap$;
import org.scalatest.DynaTags;
import org.scalatest.Filter;
import org.scalatest.Reporter;
import org.scalatest.Stopper;
import org.scalatest.Suite;
import org.scalatest.Tracker;
import org.scalatest.WrapWith;
import org.scalatest.events.Event;
import org.scalatest.events.Ordinal;
import org.scalatest.events.SuiteAborted;
import org.scalatest.events.TestCanceled;
import org.scalatest.events.TestFailed;
import org.scalatest.events.TestPending;
import org.scalatest.events.TestStarting;
import org.scalatest.events.TestSucceeded;
import scala.Option;
import scala.Predef$;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Set;

/** Runs one suite of ScalaTest 3. It is indivisible, since its tests share an instance. */
final class ScalaTestAdapter implements Reporter, Stopper {
    private static final Set<String> CHOSEN = new Set.Set1<>("dev.opflip.Chosen");

    private final Class<?> type;
    private final Observer observer;
    /** The tag of the tests that are to run, by suite and test. */
    private Map<String, Map<String, Set<String>>> chosen = Predef$.MODULE$.Map().empty();
    private boolean isAllChosen = true;
    private volatile boolean isStopped;
    private volatile String openTest = "";

    ScalaTestAdapter(Class<?> type, Observer observer) {
        this.type = type;
        this.observer = observer;
    }

    void run(List<String> ids, Filters filters) {
        String name = type.getName();
        observer.started(new Node(name, name, name, Framework.SCALATEST, NodeKind.INDIVISIBLE));
        try {
            WrapWith wrapper = type.getAnnotation(WrapWith.class);
            Suite suite = wrapper == null ? (Suite) type.getConstructor().newInstance()
                    : wrapper.value().getConstructor(Class.class).newInstance(type);
            choose(suite, ids, filters);
            Filter filter = new Filter(Option.apply(isAllChosen ? null : CHOSEN), Filter.apply$default$2(), false,
                    new DynaTags(Predef$.MODULE$.Map().empty(), chosen));
            suite.run(Option.empty(), new Args(this, this, filter, ConfigMap$.MODULE$.empty(), Option.empty(),
                    new Tracker(new Ordinal(0)), Filter.apply$default$2(), false, Option.empty(), Option.empty()))
                    .waitUntilCompleted();
        } catch (InvocationTargetException inConstructor) {
            observer.failed(inConstructor.getCause());
        } catch (Throwable failure) {
            observer.failed(failure);
        }
        observer.finished(name);
    }

    private void choose(Suite suite, List<String> ids, Filters filters) throws ReflectiveOperationException {
        Map<String, Set<String>> tests = Predef$.MODULE$.Map().empty();
        for (Iterator<String> names = suite.testNames().iterator(); names.hasNext();) {
            String name = names.next();
            String id = suite.suiteId() + "." + name;
            if (ids.isEmpty() ? filters.admits(suite.suiteId(), name) : ids.contains(id)) {
                tests = updated(tests, name, CHOSEN);
            } else {
                isAllChosen = false;
            }
        }
        chosen = updated(chosen, suite.suiteId(), tests);
        for (Iterator<Suite> nested = suite.nestedSuites().iterator(); nested.hasNext();) {
            choose(nested.next(), ids, filters);
        }
    }

    /** The method's descriptor differs between versions of Scala. */
    @SuppressWarnings("unchecked")
    private static <T> Map<String, T> updated(Map<String, T> map, String key, T value)
            throws ReflectiveOperationException {
        return (Map<String, T>) Map.class.getMethod("updated", Object.class, Object.class).invoke(map, key, value);
    }

    @Override
    public void apply(Event event) {
        if (event instanceof TestStarting) {
            openTest = ((TestStarting) event).suiteId() + "." + ((TestStarting) event).testName();
            observer.started(new Node(openTest, openTest, type.getName(), Framework.SCALATEST, NodeKind.TEST));
        } else if (event instanceof TestFailed) {
            fail(((TestFailed) event).throwable(), ((TestFailed) event).message());
            observer.finished(openTest);
        } else if (event instanceof SuiteAborted) {
            fail(((SuiteAborted) event).throwable(), ((SuiteAborted) event).message());
        } else if (event instanceof TestSucceeded || event instanceof TestCanceled || event instanceof TestPending) {
            observer.finished(openTest);
        }
    }

    private void fail(Option<Throwable> failure, String message) {
        observer.failed(failure.isEmpty() ? new AssertionError(message) : failure.get());
    }

    @Override
    public boolean stopRequested() {
        return isStopped || observer.isDecided();
    }

    @Override
    public void requestStop() {
        isStopped = true;
    }
}
