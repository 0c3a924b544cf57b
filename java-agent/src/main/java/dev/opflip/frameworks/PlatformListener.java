package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import dev.opflip.runtime.Protocol.NodeKind;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.TestInstance;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Passes the Platform's events on. Engines are not nodes: what they do belongs to the suite. */
final class PlatformListener implements TestExecutionListener {
    private final Observer observer;
    private final boolean classesDivisible;
    private final Set<String> engines = new HashSet<>();
    private String topLevelClass = "";

    PlatformListener(Observer observer, boolean classesDivisible) {
        this.observer = observer;
        this.classesDivisible = classesDivisible;
    }

    @Override
    public synchronized void executionStarted(TestIdentifier test) {
        Optional<String> parent = test.getParentId();
        if (!parent.isPresent()) {
            engines.add(test.getUniqueId());
            return;
        }
        if (engines.contains(parent.get())) {
            topLevelClass = classNameOf(test);
        }
        String id = test.getUniqueId();
        observer.started(new Node(id, topLevelClass + "." + id, topLevelClass, Framework.PLATFORM, kindOf(test, id)));
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            observer.failed(result.getThrowable().orElse(new AssertionError("the engine gave no reason")));
        }
        observer.finished(test.getUniqueId());
    }

    static String classNameOf(TestIdentifier test) {
        TestSource source = test.getSource().orElse(null);
        return source instanceof ClassSource ? ((ClassSource) source).getClassName() : "";
    }

    private NodeKind kindOf(TestIdentifier test, String id) {
        if (!test.isContainer()) {
            return NodeKind.TEST;
        }
        TestSource source = test.getSource().orElse(null);
        boolean jupiterClass = source instanceof ClassSource && id.startsWith("[engine:junit-jupiter]")
                && !id.contains("class-template:") && !id.contains("[test-factory:");
        return classesDivisible && jupiterClass
                ? Jupiter.kindOf(((ClassSource) source).getJavaClass()) : NodeKind.INDIVISIBLE;
    }

    /** Loaded only if Jupiter is there. */
    private static final class Jupiter {
        static NodeKind kindOf(Class<?> testClass) {
            return AnnotationSupport.isAnnotated(testClass, TestInstance.class)
                    ? NodeKind.INDIVISIBLE : NodeKind.DIVISIBLE;
        }
    }
}
