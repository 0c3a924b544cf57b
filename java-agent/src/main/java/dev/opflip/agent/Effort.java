package dev.opflip.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** How much a run has computed, on all threads. Only that can be slower here than in an ordinary JVM. */
final class Effort {
    final AtomicLong iterations = new AtomicLong();
    /** Sampled by the watchdog. */
    final AtomicLong cpuNanos = new AtomicLong();

    /** Both figures as they were when each of the running nodes started. */
    private final List<long[]> atStart = new ArrayList<>();

    void enter() {
        atStart.add(new long[] {iterations.get(), cpuNanos.get()});
    }

    void leave() {
        atStart.remove(atStart.size() - 1);
    }

    /** Both figures for the innermost node, given the iterations that are not yet added. */
    long[] ofNode(long moreIterations) {
        long[] start = atStart.isEmpty() ? new long[2] : atStart.get(atStart.size() - 1);
        return new long[] {iterations.get() + moreIterations - start[0], cpuNanos.get() - start[1]};
    }
}
