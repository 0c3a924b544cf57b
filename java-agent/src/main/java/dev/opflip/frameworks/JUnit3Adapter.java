package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import dev.opflip.runtime.Protocol.NodeKind;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;
import junit.framework.AssertionFailedError;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestListener;
import junit.framework.TestResult;
import junit.framework.TestSuite;

/** Runs one JUnit 3 class where JUnit 4, which would do it, is absent. */
final class JUnit3Adapter implements TestListener {
    private final Class<?> type;
    private final Observer observer;
    private final TestResult result = new TestResult();

    JUnit3Adapter(Class<?> type, Observer observer) {
        this.type = type;
        this.observer = observer;
    }

    void run(List<String> ids, Filters filters) throws ReflectiveOperationException {
        String name = type.getName();
        boolean ownSuite = hasSuiteMethod();
        observer.started(new Node(name, name, name, Framework.JUNIT4,
                ownSuite ? NodeKind.INDIVISIBLE : NodeKind.DIVISIBLE));
        result.addListener(this);
        if (ownSuite) {
            ((Test) type.getMethod("suite").invoke(null)).run(result);
        } else {
            for (Test test : Collections.list(new TestSuite(type).tests())) {
                boolean admitted = !(test instanceof TestCase) || filters.admits(name, ((TestCase) test).getName());
                if (admitted && !result.shouldStop() && (ids.isEmpty() || ids.contains(test.toString()))) {
                    test.run(result);
                }
            }
        }
        observer.finished(name);
    }

    private boolean hasSuiteMethod() {
        try {
            return Modifier.isStatic(type.getMethod("suite").getModifiers());
        } catch (NoSuchMethodException none) {
            return false;
        }
    }

    @Override
    public void startTest(Test test) {
        String id = test.toString();
        observer.started(new Node(id, type.getName() + "." + id, type.getName(), Framework.JUNIT4, NodeKind.TEST));
    }

    @Override
    public void addError(Test test, Throwable error) {
        observer.failed(error);
    }

    @Override
    public void addFailure(Test test, AssertionFailedError failure) {
        observer.failed(failure);
    }

    @Override
    public void endTest(Test test) {
        observer.finished(test.toString());
        if (observer.isDecided()) {
            result.stop();
        }
    }
}
