package dev.opflip.agent;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;

/** The JVM's measurements of time and memory. */
final class Gauges {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Gauges() {
    }

    @SuppressWarnings("deprecation") // threadId() is new in Java 19
    static long id(Thread thread) {
        return thread.getId();
    }

    static long cpuNanos(Thread thread) {
        return THREADS.getThreadCpuTime(id(thread));
    }

    /** A number that changes when a thread starts, or one runs that is neither the given one nor the JVM's own. */
    static long otherThreads(Thread own) {
        ThreadGroup root = Watchdog.rootGroup();
        Thread[] threads = new Thread[2 * root.activeCount()];
        long sum = THREADS.getTotalStartedThreadCount();
        for (int i = root.enumerate(threads) - 1; i >= 0; i--) {
            sum += threads[i] == own || threads[i].getThreadGroup() == root ? 0 : cpuNanos(threads[i]);
        }
        return sum;
    }

    static long allocatedBytes(Thread thread) {
        return THREADS.getThreadAllocatedBytes(id(thread));
    }

    /** What has outlived the young generation; 0 under a collector that has none. */
    static long retainedBytes() {
        return Pools.OLD == null ? 0 : Pools.OLD.getUsage().getUsed();
    }

    /** Found on first use, since that takes a while. */
    private static final class Pools {
        static final MemoryPoolMXBean OLD = named(".*(Old|Tenured).*");

        private static MemoryPoolMXBean named(String pattern) {
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                if (pool.getName().matches(pattern)) {
                    return pool;
                }
            }
            return null;
        }
    }
}
