package dev.opflip.recorder;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What the test frameworks call once they are hooked. They may be in any loader, so it uses them by reflection. */
public final class FrameworkHooks {
    /** Code under these is a test or an engine, and whatever it runs is not the build's own choice. */
    private static final Pattern WITHIN_TESTS = Pattern.compile(
            "org\\.(junit\\.(platform\\.(engine|runner|suite)|vintage|support)|testng\\.internal)\\..*"
            + "|org\\.scalatest\\.OutcomeOf");

    private static final String[] TESTNG_CONFIGURATIONS = {"Suite", "TestConfiguration", "Groups", "Class", "Test"};

    private static final Collection<String> SCALATEST_CONFIG = new ConcurrentLinkedQueue<>();

    private static volatile boolean hasJUnit4;
    private static volatile boolean hasTestNgStarted;

    private FrameworkHooks() {
    }

    public static void platformParameter(Object name, Object value) {
        if (!isWithinTests()) {
            Recorder.note("property", name + "=" + value);
        }
    }

    /** The plan holds what the build's filters have left. Returns whether to skip it. */
    public static boolean platformPlan(Object argument) throws ReflectiveOperationException {
        Object plan = argument.getClass().getName().endsWith(".Root") ? planOfRoot(argument) : argument;
        if (!plan.getClass().getName().endsWith("TestPlan") || isWithinTests()) {
            return false;
        }
        for (Object engine : (Collection<?>) call(plan, "getRoots")) {
            for (Object topLevel : childrenOf(plan, engine)) {
                sourceOf(topLevel, "ClassSource").ifPresent(it -> noteClass(call(it, "getClassName")));
                noteLeaves(plan, topLevel);
            }
        }
        return Recorder.isDry;
    }

    /** After the build's filters, Jupiter takes the methods of a parameterised class out of the plan. */
    public static void classTemplate(Object template) {
        ((Collection<?>) call(template, "getDescendants")).forEach(test -> methodOf(test)
                .ifPresent(it -> Recorder.note("test", it)));
    }

    /** Returns whether to skip it. Runners of other kinds run their tests even in a dry run. */
    public static boolean junit4Runner(Object runner) {
        if (!Recorder.isDry || isWithinTests()) {
            return false;
        }
        junit4Test(call(runner, "getDescription"));
        return true;
    }

    public static void junit4Class(Object type) {
        hasJUnit4 = true;
        // A builder asks other builders, and a suite builds its members.
        if (countFrames(it -> it.getMethodName().equals("safeRunnerForClass")) == 1 && !isWithinTests()) {
            noteClass(((Class<?>) type).getName());
        }
    }

    public static void junit4Test(Object description) {
        Collection<?> children = (Collection<?>) call(description, "getChildren");
        children.forEach(FrameworkHooks::junit4Test);
        if (children.isEmpty()) {
            Recorder.note("test", call(description, "getClassName") + "#" + call(description, "getMethodName"));
        }
    }

    /** The tests of a class whose set-up fails never start, but they belong to the suite. */
    public static void junit4Failure(Object failure) {
        junit4Test(call(failure, "getDescription"));
    }

    public static void junit3Test(Object test) {
        if (!hasJUnit4 && !isWithinTests()) {
            noteClass(test.getClass().getName());
            Recorder.note("test", test.getClass().getName() + "#" + call(test, "getName"));
        }
    }

    /** Those that TestNG finds by itself come once it runs. A proxy is the runner's own, as Gradle's is. */
    public static void testNgListener(Object listener) {
        if (!hasTestNgStarted && !isWithinTests() && !Proxy.isProxyClass(listener.getClass())) {
            Recorder.note("listener", listener.getClass().getName());
        }
    }

    public static void testNgSuiteFiles(Object files) {
        if (files != null && !isWithinTests()) {
            ((Collection<?>) files).forEach(file -> Recorder.note("suite-file", file));
        }
    }

    public static void testNgRun(Object testNg) throws ReflectiveOperationException {
        if (isWithinTests()) {
            return;
        }
        hasTestNgStarted = true;
        ClassLoader loader = testNg.getClass().getClassLoader();
        InvocationHandler handler = (listener, method, arguments) -> {
            if (method.getName().equals("intercept")) {
                ((Collection<?>) arguments[0]).forEach(it -> noteTestNgMethod(call(it, "getMethod")));
                return new ArrayList<>();
            } else if (method.getName().equals("beforeInvocation")) {
                noteTestNgMethod(call(arguments[0], "getTestMethod"));
            }
            boolean isOfObject = method.getDeclaringClass() == Object.class;
            return isOfObject ? method.invoke(FrameworkHooks.class, arguments) : Boolean.TRUE;
        };
        // An interceptor could change the order of a real run.
        Class<?>[] both = {loader.loadClass("org.testng.IInvokedMethodListener"),
            loader.loadClass("org.testng.IMethodInterceptor")};
        Class<?>[] kinds = Arrays.copyOf(both, Recorder.isDry ? 2 : 1);
        testNg.getClass().getMethod("addListener", Object.class)
                .invoke(testNg, Proxy.newProxyInstance(loader, kinds, handler));
    }

    /** A nested suite runs with its owner, unless that is only ScalaTest's list of the suites that it has found. */
    public static void scalaTestSuite(Object className) {
        // Each class of suite has a method of its own that calls Suite's.
        boolean isNested = countFrames(it -> it.getMethodName().equals("runNestedSuites")
                && !it.getClassName().matches("org\\.scalatest\\.(Suite|tools\\.DiscoverySuite)")) > 0;
        String name = (Boolean) call(className, "isEmpty") ? "" : call(className, "get").toString();
        if (!isNested && name.matches("(?!org\\.scalatest\\.).+") && !isWithinTests()) {
            noteClass(name);
        }
    }

    /** It is noted with the first test: sbt also starts a run in a JVM that has none. */
    public static void scalaTestRun(Object configMap) {
        Object entries = call(configMap, "iterator");
        while (!isWithinTests() && (Boolean) call(entries, "hasNext")) {
            Object entry = call(entries, "next");
            SCALATEST_CONFIG.add("scalatest.config." + call(entry, "_1") + "=" + call(entry, "_2"));
        }
    }

    public static void scalaTestTest(Object suiteId, Object name) {
        if (!isWithinTests()) {
            SCALATEST_CONFIG.forEach(entry -> Recorder.note("property", entry));
            Recorder.note("test", suiteId + "#" + name);
        }
    }

    /** Up to version 1.3, the launcher has no plan yet when it is asked to run. */
    private static Object planOfRoot(Object root) throws ReflectiveOperationException {
        Method engines = root.getClass().getDeclaredMethod("getEngineDescriptors");
        engines.setAccessible(true);
        return root.getClass().getClassLoader().loadClass("org.junit.platform.launcher.TestPlan")
                .getMethod("from", Collection.class).invoke(null, engines.invoke(root));
    }

    /** With the set-up and tear-down that the build's groups have left to its class. */
    private static void noteTestNgMethod(Object method) {
        for (String kind : TESTNG_CONFIGURATIONS) {
            for (String when : new String[] {"getBefore", "getAfter"}) {
                for (Object other : (Object[]) call(call(method, "getTestClass"), when + kind + "Methods")) {
                    Class<?> owner = (Class<?>) call(call(other, "getConstructorOrMethod"), "getDeclaringClass");
                    Recorder.note("test", owner.getName() + "#" + call(other, "getMethodName"));
                }
            }
        }
        Object type = call(call(method, "getTestClass"), "getName");
        noteClass(type);
        Recorder.note("test", type + "#" + call(method, "getMethodName"));
    }

    /** Runners turn assertions on through the loader too. */
    private static void noteClass(Object name) {
        Recorder.note("class", name);
        try {
            Class<?> type = Class.forName(name.toString(), false, Thread.currentThread().getContextClassLoader());
            Recorder.note("assertions", type.desiredAssertionStatus());
        } catch (ClassNotFoundException ofAnotherLoader) {
            // Assertions then stay on.
        }
    }

    private static void noteLeaves(Object plan, Object test) {
        Collection<?> children = childrenOf(plan, test);
        children.forEach(child -> noteLeaves(plan, child));
        if (children.isEmpty()) {
            Recorder.note("test", methodOf(test).orElseGet(() -> call(test, "getUniqueId")));
        }
    }

    private static Optional<Object> methodOf(Object test) {
        return sourceOf(test, "MethodSource").map(it -> call(it, "getClassName") + "#" + call(it, "getMethodName"));
    }

    private static Collection<?> childrenOf(Object plan, Object test) {
        return (Collection<?>) call(plan, "getChildren", test);
    }

    private static Optional<?> sourceOf(Object test, String kind) {
        return ((Optional<?>) call(test, "getSource")).filter(it -> it.getClass().getSimpleName().equals(kind));
    }

    private static boolean isWithinTests() {
        return countFrames(it -> WITHIN_TESTS.matcher(it.getClassName()).matches()
                || it.getClassName().startsWith("org.junit.") && it.getMethodName().equals("evaluate")) > 0;
    }

    private static long countFrames(Predicate<StackTraceElement> isCounted) {
        return Arrays.stream(new Throwable().getStackTrace()).filter(isCounted).count();
    }

    /** The arguments must be of the parameters' own classes. */
    static Object call(Object target, String name, Object... arguments) {
        Class<?>[] types = Arrays.stream(arguments).map(Object::getClass).toArray(Class<?>[]::new);
        try {
            Class<?> type = target.getClass();
            while (!Modifier.isPublic(type.getModifiers()) && type.getSuperclass() != Object.class) {
                type = type.getSuperclass();
            }
            Method method = type.getMethod(name, types);
            method.setAccessible(true);
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException failure) {
            Recorder.note("fault", failure);
            throw new IllegalStateException("opflip cannot record the tests", failure);
        }
    }
}
