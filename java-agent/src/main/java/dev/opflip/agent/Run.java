package dev.opflip.agent;

import dev.opflip.frameworks.Node;
import dev.opflip.frameworks.Observer;
import dev.opflip.runtime.Protocol;
import dev.opflip.runtime.Protocol.Ending;
import dev.opflip.runtime.Protocol.NodeKind;
import java.opflip.Abort;
import java.opflip.Meter;
import java.opflip.Switch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Follows one run of tests and keeps the first thing that goes wrong. In a copy of the JVM, the run
 * goes on under another request.
 * An interval is the time between two test events; each has its own budget and, if recorded, its own probes.
 */
final class Run implements Observer {
    /** Room for the report of a run that has filled the heap for good. That JVM gets no other request. */
    private static byte[] reserve = new byte[1 << 20];

    final Thread thread = Thread.currentThread();
    final Effort effort = new Effort();

    private final Worker worker;
    private final Channel channel;
    private final EventSender events;
    private final Pauses pauses;
    /** Ids of the containers and the test that are running, outermost first. */
    private final List<String> open = new ArrayList<>();
    private volatile Request request;
    private volatile Ending ending = Ending.PASSED;
    private List<String> endedIn = Collections.emptyList();
    private String detail = "";
    private String testClass = "";
    private StackTraceElement failedAt;
    private long[] effortAtEnd = new long[2];
    private int tests;
    private boolean isCopy;
    private volatile Interval interval;

    Run(Request request, Worker worker, Channel channel, EventSender events, Pauses pauses) {
        this.worker = worker;
        this.channel = channel;
        this.events = events;
        this.pauses = pauses;
        follow(request);
    }

    synchronized void open() {
        pause(open, Pauses.NO_MUTANT);
    }

    @Override
    public synchronized void started(Node node) {
        noteOverrun();
        if (request.pauses) {
            List<String> path = new ArrayList<>(open);
            path.add(node.id);
            pause(path, Pauses.NO_MUTANT);
        }
        events.started(interval, node);
        events.sendTrace(open, false);
        open.add(node.id);
        testClass = node.className;
        beginInterval();
        effort.enter();
        if (node.kind == NodeKind.TEST && ++tests > request.maxTests) {
            abort(Ending.HUNG, "");
        }
    }

    @Override
    public void failed(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            reserve = null;
        }
        // Outside the lock: a mutated getMessage may hang.
        String description = Failures.describe(failure, request.profile);
        Failures.showIfAsked(failure);
        StackTraceElement place = Failures.placeInTest(failure, testClass);
        synchronized (this) {
            noteOverrun();
            if (failure instanceof OutOfMemoryError) {
                end(Ending.OUT_OF_MEMORY, description);
            } else if (request.goesOn || !Collections.disjoint(open, request.tolerated)) {
                interval.failure = interval.failure.isEmpty() ? description : interval.failure;
            } else {
                failedAt = isDecided() ? failedAt : place;
                end(Ending.FAILED, description);
            }
        }
    }

    @Override
    public synchronized void finished(String id) {
        noteOverrun();
        if (isDecided()) {
            // The watchdog's doing, not the test's.
            Thread.interrupted();
        }
        int depth = open.lastIndexOf(id);
        while (depth >= 0 && open.size() > depth) {
            events.finished(interval);
            events.sendTrace(open, false);
            open.remove(open.size() - 1);
            effort.leave();
            beginInterval();
        }
        if (isCopy && (isDecided() || id.equals(request.last))) {
            // Nothing in a copy needs cleaning up, and opflip ends it.
            worker.giveUp(this);
            while (true) {
                LockSupport.park();
            }
        }
    }

    @Override
    public boolean isDecided() {
        return ending != Ending.PASSED;
    }

    @Override
    public synchronized boolean skips(String id) {
        boolean isWanted = request.chosen.isEmpty() || request.chosen.contains(id)
                || request.aroundChosen.contains(id) || !Collections.disjoint(open, request.chosen);
        return isDecided() || !isWanted;
    }

    /** Closes the suite's own last interval. */
    synchronized void close() {
        if (!open.isEmpty()) {
            finished(open.get(0));
        }
        noteOverrun();
        events.finished(interval);
        beginInterval();
    }

    /** Ends the run whatever the test goes on to do: from now on its loops throw. */
    synchronized Abort abort(Ending how, String why) {
        end(how, why);
        Meter.trip();
        return Abort.INSTANCE;
    }

    /** Does nothing if the test has moved on since the watchdog looked. */
    synchronized void timeOut(Interval overdue) {
        if (overdue == interval) {
            abort(Ending.HUNG, "");
            thread.interrupt();
        }
    }

    boolean isRecorded() {
        return request.record;
    }

    Interval interval() {
        return interval;
    }

    synchronized List<String> openNodes() {
        return new ArrayList<>(open);
    }

    synchronized Message result() {
        noteOverrun();
        events.sendTrace(open, true);
        Message result = new Message(Protocol.DONE).putByte(ending.ordinal()).putStrings(endedIn);
        result.putBoolean(failedAt != null);
        if (failedAt != null) {
            result.putString(failedAt.getClassName()).putString(failedAt.getFileName())
                    .putInt(failedAt.getLineNumber());
        }
        return result.putString(detail).putInt(tests).putLong(effortAtEnd[0]).putLong(effortAtEnd[1]);
    }

    private void follow(Request next) {
        request = next;
        tests = 0;
        worker.children.closePort();
        events.begin(next);
        Meter.limitArrays(next.longestArray);
        Switch.set(next.mutants);
        beginInterval();
    }

    private synchronized void pause(List<String> path, int mutant) {
        // A copy that is to pause too does so first where it was made.
        while (request.pauses) {
            Request next = pauses.pause(path, mutant);
            if (next == null) {
                Switch.watch(pauses.watched(), hit -> pause(open, hit));
                return;
            }
            isCopy = true;
            follow(next);
        }
    }

    private void end(Ending how, String why) {
        // A refused change to a file outranks the failure that led to it.
        if (ending == Ending.PASSED || how == Ending.GUARDED && ending != Ending.GUARDED) {
            endedIn = new ArrayList<>(open);
            detail = why;
            effortAtEnd = effort.ofNode(Meter.busiest());
            ending = how;
        }
    }

    private void noteOverrun() {
        if (Meter.tripped() && request.goesOn) {
            interval.failure = Abort.INSTANCE.toString();
        } else if (Meter.tripped()) {
            end(Ending.HUNG, "");
        }
    }

    private void beginInterval() {
        if (isDecided()) {
            Thread.interrupted();
        }
        Request.Budget budget = request.budget(open.isEmpty() ? "" : open.get(open.size() - 1));
        effort.iterations.addAndGet(Meter.busiest());
        Meter.restart(budget.ticks);
        worker.children.repeatReports();
        interval = new Interval(budget);
    }
}
