package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import dev.opflip.runtime.Protocol.Ending;
import java.opflip.Meter;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Enforces the budgets that the meter cannot see, and reports a test that does not stop when told to. */
final class Watchdog implements Runnable {
    private static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long HEARTBEAT = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long GRACE = TimeUnit.MILLISECONDS.toNanos(300);
    /** A longer gap means that this thread was held up too, which is not the test's fault. */
    private static final long MAX_GAP = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long IDLE_CPU = TimeUnit.MICROSECONDS.toNanos(50);
    /** Memory counts as work only once this many iterations have run: one large array is no hang. */
    private static final long LONG_LOOP = 100_000;
    /** Not sooner than that part of the wait: a native library's own threads cannot be seen. */
    private static final int LOOKS_FOR_A_DEADLOCK = 5;

    private final Channel channel;
    private final Worker worker;
    private Interval watched;
    private long lastNanos;
    private long lastCpu;
    private long lastCpuOfAll;
    private boolean wasLooping;
    private long lastAllocated;
    private long lastRetained;
    private long lastHeartbeat;

    Watchdog(Channel channel, Worker worker) {
        this.channel = channel;
        this.worker = worker;
    }

    /** In the JVM's own thread group, where tests that count their threads do not look. */
    void start() {
        Thread thread = new Thread(rootGroup(), this, "opflip watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    @Override
    public void run() {
        while (true) {
            LockSupport.parkNanos(PERIOD);
            Thread.interrupted();
            try {
                look();
            } catch (OutOfMemoryError e) {
                // The test has filled the heap; look again.
            } catch (RuntimeException | LinkageError e) {
                channel.fault(e);
            }
        }
    }

    private void look() {
        long now = System.nanoTime();
        long gap = Math.min(now - lastNanos, MAX_GAP);
        lastNanos = now;
        if (now - lastHeartbeat > HEARTBEAT) {
            lastHeartbeat = now;
            channel.send(new Message(Protocol.HEARTBEAT));
        }
        Run run = worker.currentRun();
        if (run == null) {
            return;
        }
        Interval interval = run.interval();
        long cpu = Gauges.cpuNanos(run.thread);
        long cpuOfAll = Gauges.otherThreads(Thread.currentThread());
        sampleMemory(run, interval);
        if (interval == watched) {
            interval.cpuNanos += cpu - lastCpu;
            // It falls when a thread ends.
            run.effort.cpuNanos.addAndGet(Math.max(0, cpuOfAll - lastCpuOfAll));
            // A thread that is only starved by a busy machine stays runnable and gets some time.
            boolean waiting = run.thread.getState() != Thread.State.RUNNABLE || cpu - lastCpu < IDLE_CPU;
            interval.waitNanos += waiting ? gap : 0;
            enforce(run, interval, gap);
        }
        watched = interval;
        lastCpu = cpu;
        lastCpuOfAll = cpuOfAll;
    }

    private void sampleMemory(Run run, Interval interval) {
        boolean looping = Meter.busiest() > LONG_LOOP;
        if (looping) {
            long allocated = Gauges.allocatedBytes(run.thread);
            long retained = Gauges.retainedBytes();
            if (wasLooping && interval == watched) {
                interval.allocatedBytes += allocated - lastAllocated;
                interval.retainedBytes = Math.max(0, interval.retainedBytes + retained - lastRetained);
            }
            lastAllocated = allocated;
            lastRetained = retained;
        }
        wasLooping = looping;
    }

    private static boolean isDeadlocked(Run run, Interval interval) {
        long due = interval.budget.waitNanos / LOOKS_FOR_A_DEADLOCK;
        if (interval.waitNanos - interval.waitAtLastLook < due) {
            return false;
        }
        interval.waitAtLastLook = interval.waitNanos;
        return DeadlockCheck.holds(run.thread);
    }

    private void enforce(Run run, Interval interval, long gap) {
        if (Meter.tripped()) {
            interval.trippedNanos += gap;
            if (interval.trippedNanos > GRACE) {
                run.abort(Ending.HUNG, "");
                worker.giveUp(run);
            }
        } else if (interval.isOverBudget() || isDeadlocked(run, interval)) {
            run.timeOut(interval);
        }
    }
}
