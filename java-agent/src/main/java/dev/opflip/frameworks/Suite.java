package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Hands each test class to its framework's adapter. */
public final class Suite {
    private final ClassLoader loader = ClassLoader.getSystemClassLoader();
    private final Filters filters;
    private PlatformAdapter platform;

    public Suite(Filters filters) {
        this.filters = filters;
    }

    /** Runs the Platform's classes, then JUnit 4's and ScalaTest's, then TestNG's, each in the order given. */
    public void run(List<Target> targets, Observer observer) {
        Thread.currentThread().setContextClassLoader(loader);
        try {
            if (!filters.suiteFiles.isEmpty()) {
                new TestNgAdapter(observer, filters).run(targets, loader);
                return;
            }
            List<Target> rest = runOnPlatform(targets, observer);
            List<Target> testNg = new ArrayList<>();
            for (int i = 0; i < rest.size() && !observer.isDecided(); i++) {
                Target target = rest.get(i);
                Class<?> type = Class.forName(target.className, false, loader);
                Framework framework = target.framework == Framework.ANY ? frameworkOf(type) : target.framework;
                if (framework != Framework.TESTNG && observer.skips(target.className)) {
                    continue;
                }
                if (framework == Framework.JUNIT4 && loader.getResource("org/junit/runner/Runner.class") == null) {
                    new JUnit3Adapter(type, observer).run(target.ids, filters);
                } else if (framework == Framework.JUNIT4) {
                    new JUnit4Adapter(type, observer).run(target.ids, filters);
                } else if (framework == Framework.SCALATEST) {
                    new ScalaTestAdapter(type, observer).run(target.ids, filters);
                } else if (framework == Framework.TESTNG) {
                    testNg.add(target);
                }
            }
            if (!testNg.isEmpty() && !observer.isDecided()) {
                new TestNgAdapter(observer, filters).run(testNg, loader);
            }
        } catch (Throwable failure) {
            observer.failed(failure);
        }
    }

    /** Call it before the JVM ends. */
    public void close() {
        if (platform != null) {
            platform.close();
        }
    }

    /** Returns the targets that are left for the other frameworks. */
    private List<Target> runOnPlatform(List<Target> targets, Observer observer) {
        List<Target> offered = new ArrayList<>();
        List<Target> rest = new ArrayList<>();
        for (Target target : targets) {
            if (target.framework == Framework.PLATFORM || target.framework == Framework.ANY) {
                offered.add(target);
            }
        }
        if (!offered.isEmpty() && platform == null && hasPlatform()) {
            platform = new PlatformAdapter(filters);
        }
        Set<String> taken = platform == null || offered.isEmpty()
                ? null : platform.run(offered, observer);
        for (Target target : targets) {
            if (target.framework != Framework.PLATFORM && (taken == null || !taken.contains(target.className))) {
                rest.add(target);
            }
        }
        return rest;
    }

    private boolean hasPlatform() {
        return loader.getResource("org/junit/platform/launcher/Launcher.class") != null
                && loader.getResource("META-INF/services/org.junit.platform.engine.TestEngine") != null;
    }

    /** By names alone, as the frameworks may be absent. {@code ANY} means that the class holds no tests. */
    private static Framework frameworkOf(Class<?> testClass) {
        if (Modifier.isAbstract(testClass.getModifiers())) {
            return Framework.ANY;
        }
        for (Class<?> type = testClass; type != null; type = type.getSuperclass()) {
            Framework framework = frameworkOf(type.getDeclaredAnnotations());
            List<Method> methods = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
            // With the default methods of its interfaces.
            methods.addAll(Arrays.asList(type.getMethods()));
            for (Method method : methods) {
                if (method.getName().equals("suite") && method.getReturnType().getName().startsWith("junit.")) {
                    return Framework.JUNIT4;
                }
                framework = framework == Framework.ANY ? frameworkOf(method.getDeclaredAnnotations()) : framework;
            }
            if (framework != Framework.ANY) {
                return framework;
            } else if (type.getName().equals("junit.framework.TestCase")) {
                return Framework.JUNIT4;
            }
        }
        boolean isMadeByRunner = Arrays.stream(testClass.getConstructors()).anyMatch(it -> it.getParameterCount() == 0);
        return isMadeByRunner && isScalaTestSuite(testClass) ? Framework.SCALATEST : Framework.ANY;
    }

    private static boolean isScalaTestSuite(Class<?> type) {
        return type != null && (type.getName().equals("org.scalatest.Suite") || isScalaTestSuite(type.getSuperclass())
                || Arrays.stream(type.getInterfaces()).anyMatch(Suite::isScalaTestSuite));
    }

    private static Framework frameworkOf(Annotation[] annotations) {
        for (Annotation annotation : annotations) {
            switch (annotation.annotationType().getName()) {
                case "org.junit.Test":
                case "org.junit.runner.RunWith":
                    return Framework.JUNIT4;
                case "org.testng.annotations.Test":
                case "org.testng.annotations.Factory":
                case "org.testng.annotations.BeforeSuite":
                case "org.testng.annotations.BeforeTest":
                    return Framework.TESTNG;
                case "org.scalatest.WrapWith":
                    return Framework.SCALATEST;
                default:
                    break;
            }
        }
        return Framework.ANY;
    }
}
