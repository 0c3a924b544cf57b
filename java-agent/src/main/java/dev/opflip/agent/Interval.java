package dev.opflip.agent;

import java.opflip.Meter;

/** What the running test or container has used since the last test event. */
final class Interval {
    /** Allocating this many bytes, or holding on to one, counts as much as one loop iteration. */
    private static final int BYTES_PER_TICK = 8;

    final Request.Budget budget;
    final long startNanos = System.nanoTime();
    String failure = "";

    // Sampled by the watchdog, and so zero in a short interval.
    volatile long allocatedBytes;
    volatile long retainedBytes;
    long cpuNanos;
    long waitNanos;
    long waitAtLastLook;
    long trippedNanos;

    Interval(Request.Budget budget) {
        this.budget = budget;
    }

    long work() {
        return Meter.ticks() + allocatedBytes / BYTES_PER_TICK + retainedBytes;
    }

    boolean isOverBudget() {
        return work() > budget.work || cpuNanos > budget.cpuNanos || waitNanos > budget.waitNanos;
    }
}
