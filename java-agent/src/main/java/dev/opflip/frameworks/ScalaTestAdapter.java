package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import dev.opflip.runtime.Protocol.NodeKind;
import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.List;
import org.scalatest.Args;
import org.scalatest.Args$;
import org.scalatest.ConfigMap;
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
import scala.collection.immutable.Map;

/** Runs one suite of ScalaTest 3. It is indivisible, since its tests share an instance. */
final class ScalaTestAdapter implements Reporter, Stopper {
    /** Before the name of each entry of the config map, as the recorder notes it among the properties. */
    private static final String CONFIG = "scalatest.config.";

    private final Class<?> type;
    private final Observer observer;
    /** Tests that overlap count as one, since no hit or failure could be told to be one test's. */
    private boolean isOneTest;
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
            ScalaTestSelection selection = new ScalaTestSelection(suite);
            isOneTest = selection.hasParallelTests();
            Filter filter = selection.filter(isOneTest ? Collections.emptyList() : ids, filters);
            if (isOneTest) {
                start(name + ".(parallel tests)");
            }
            suite.run(Option.empty(), new Args(this, this, filter, config(), Option.empty(),
                    new Tracker(new Ordinal(0)), Args$.MODULE$.$lessinit$greater$default$7(), false, Option.empty(),
                    Option.empty())).waitUntilCompleted();
        } catch (InvocationTargetException inConstructor) {
            observer.failed(inConstructor.getCause());
        } catch (Throwable failure) {
            observer.failed(failure);
        }
        observer.finished(name);
    }

    private static ConfigMap config() throws ReflectiveOperationException {
        Map<String, Object> entries = ScalaTestSelection.emptyMap();
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(CONFIG)) {
                entries = ScalaTestSelection.updated(entries, name.substring(CONFIG.length()),
                        System.getProperty(name));
            }
        }
        return new ConfigMap(entries);
    }

    @Override
    public void apply(Event event) {
        if (event instanceof TestFailed) {
            fail(((TestFailed) event).throwable(), ((TestFailed) event).message());
        } else if (event instanceof SuiteAborted) {
            fail(((SuiteAborted) event).throwable(), ((SuiteAborted) event).message());
        }
        if (isOneTest) {
            return;
        }
        if (event instanceof TestStarting) {
            start(((TestStarting) event).suiteId() + "." + ((TestStarting) event).testName());
        } else if (event instanceof TestSucceeded || event instanceof TestFailed || event instanceof TestCanceled
                || event instanceof TestPending) {
            observer.finished(openTest);
        }
    }

    private void start(String test) {
        openTest = test;
        observer.started(new Node(test, test, type.getName(), Framework.SCALATEST, NodeKind.TEST));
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
