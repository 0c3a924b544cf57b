package dev.opflip.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Loads classes ahead of their use, once for all copies of a JVM. None is initialised, so no code of theirs runs. */
final class Preloading {
    private Preloading() {
    }

    /** The classes that the class path's loader has been asked for. */
    static List<String> loaded(Instrumentation instrumentation) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : instrumentation.getInitiatedClasses(ClassLoader.getSystemClassLoader())) {
            if (!type.isArray() && type.getName().indexOf('/') < 0) {
                names.add(type.getName());
            }
        }
        return names;
    }

    static void load(List<String> names, int threadCount) throws InterruptedException {
        AtomicInteger next = new AtomicInteger();
        Thread[] threads = new Thread[threadCount];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(Watchdog.rootGroup(), () -> {
                for (int place = next.getAndIncrement(); place < names.size(); place = next.getAndIncrement()) {
                    load(names.get(place));
                }
            }, "opflip preloading");
            threads[i].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Goes the way of a failure, whose first time takes longer than most tests. */
    static void rehearseFailure() {
        Throwable failure = new AssertionError();
        try {
            Class.forName("org.junit.jupiter.api.Assertions").getMethod("assertEquals", Object.class, Object.class)
                    .invoke(null, 1, 2);
        } catch (InvocationTargetException expected) {
            failure = expected.getCause();
        } catch (ReflectiveOperationException | LinkageError withoutJupiter) {
            // Any failure will do.
        }
        Failures.describe(failure, false);
        Failures.placeInTest(failure, "");
    }

    private static void load(String name) {
        try {
            // Asking for members makes the JVM verify the class.
            Class.forName(name, false, ClassLoader.getSystemClassLoader()).getConstructors();
        } catch (ClassNotFoundException | LinkageError | SecurityException generated) {
            // A test has made it, or will meet the same error.
        }
    }
}
