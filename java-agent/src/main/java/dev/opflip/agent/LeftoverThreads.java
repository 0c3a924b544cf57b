package dev.opflip.agent;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Finds threads that tests left running. */
final class LeftoverThreads {
    private static final long TIMEOUT = TimeUnit.MILLISECONDS.toNanos(20);

    private final ThreadGroup root = Watchdog.rootGroup();
    private long newestSeen;

    int count() {
        return root.activeCount();
    }

    /** Whether a thread that started since the last call is still computing. */
    boolean anyBusy() {
        Thread[] threads = new Thread[2 * count()];
        int count = root.enumerate(threads);
        long known = newestSeen;
        boolean busy = false;
        for (int i = 0; i < count; i++) {
            newestSeen = Math.max(newestSeen, Gauges.id(threads[i]));
            busy = busy || known > 0 && Gauges.id(threads[i]) > known && isBusy(threads[i]);
        }
        return busy;
    }

    private static boolean isBusy(Thread thread) {
        for (int look = 0; look < 2; look++) {
            if (thread.getState() != Thread.State.RUNNABLE) {
                return false;
            }
            long before = Gauges.cpuNanos(thread);
            LockSupport.parkNanos(TIMEOUT);
            if (Gauges.cpuNanos(thread) <= before) {
                return false;
            }
        }
        return true;
    }
}
