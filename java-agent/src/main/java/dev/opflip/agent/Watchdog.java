package dev.opflip.agent;

import dev.opflip.runtime.Meter;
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
    private static final int LOOKS_FOR_A_STANDSTILL = 5;

    private final Channel channel;
    private final Worker worker;
    private Stretch watched;
    private long lastNanos;
    private long lastCpu;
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
            channel.send(new Message(Message.HEARTBEAT));
        }
        Run run = worker.currentRun();
        if (run == null) {
            return;
        }
        Stretch stretch = run.stretch();
        long cpu = Gauges.cpuNanos(run.thread);
        sampleMemory(run, stretch);
        if (stretch == watched) {
            stretch.cpuNanos += cpu - lastCpu;
            // A thread that is only starved by a busy machine stays runnable and gets some time.
            boolean waiting = run.thread.getState() != Thread.State.RUNNABLE || cpu - lastCpu < IDLE_CPU;
            stretch.waitNanos += waiting ? gap : 0;
            enforce(run, stretch, gap);
        }
        watched = stretch;
        lastCpu = cpu;
    }

    private void sampleMemory(Run run, Stretch stretch) {
        boolean looping = Meter.busiest() > LONG_LOOP;
        if (looping) {
            long allocated = Gauges.allocatedBytes(run.thread);
            long retained = Gauges.retainedBytes();
            if (wasLooping && stretch == watched) {
                stretch.allocatedBytes += allocated - lastAllocated;
                stretch.retainedBytes = Math.max(0, stretch.retainedBytes + retained - lastRetained);
            }
            lastAllocated = allocated;
            lastRetained = retained;
        }
        wasLooping = looping;
    }

    private static boolean standsStill(Run run, Stretch stretch) {
        long due = stretch.budget.waitNanos / LOOKS_FOR_A_STANDSTILL;
        if (stretch.waitNanos - stretch.waitAtLastLook < due) {
            return false;
        }
        stretch.waitAtLastLook = stretch.waitNanos;
        return Standstill.holds(run.thread);
    }

    private void enforce(Run run, Stretch stretch, long gap) {
        if (Meter.tripped()) {
            stretch.trippedNanos += gap;
            if (stretch.trippedNanos > GRACE) {
                run.abort(Run.Ending.HUNG, "");
                worker.giveUp(run);
            }
        } else if (stretch.isOverBudget() || standsStill(run, stretch)) {
            run.timeOut(stretch);
        }
    }
}
