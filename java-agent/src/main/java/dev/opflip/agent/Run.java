package dev.opflip.agent;

import dev.opflip.frameworks.Node;
import dev.opflip.frameworks.Observer;
import dev.opflip.runtime.Abort;
import dev.opflip.runtime.JdkSettings;
import dev.opflip.runtime.Meter;
import dev.opflip.runtime.Probes;
import dev.opflip.runtime.Sample;
import dev.opflip.runtime.Samples;
import dev.opflip.runtime.Switch;
import dev.opflip.runtime.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Follows one request's tests and keeps the first thing that goes wrong.
 * A stretch is the time between two test events; each has its own budget and, if recorded, its own probes.
 */
final class Run implements Observer {
    enum Ending { PASSED, FAILED, HUNG, EXITED, OUT_OF_MEMORY, GUARDED }

    /** Room for the report of a run that has filled the heap for good. That JVM gets no other request. */
    private static byte[] reserve = new byte[1 << 20];

    final Thread thread = Thread.currentThread();

    private final Request request;
    private final Channel channel;
    private final JdkSettings settings;
    private final StaticWatch statics;
    /** Ids of the containers and the test that are running, outermost first. */
    private final List<String> open = new ArrayList<>();
    private volatile Ending ending = Ending.PASSED;
    private List<String> endedIn = Collections.emptyList();
    private String detail = "";
    private String testClass = "";
    private StackTraceElement failedAt;
    private int tests;
    private long otherThreads;
    private volatile Stretch stretch;

    Run(Request request, Channel channel, JdkSettings settings, StaticWatch statics) {
        this.request = request;
        this.channel = channel;
        this.settings = settings;
        this.statics = statics;
        if (request.record) {
            // What earlier runs reached.
            Probes.collect();
        }
        if (request.profile) {
            Samples.forget();
        }
        beginStretch();
    }

    @Override
    public synchronized void started(Node node) {
        noteOverrun();
        if (request.record) {
            channel.queue(putStretch(new Message(Message.STARTED)).putString(node.id).putString(node.name)
                    .putString(node.className).putByte(node.framework.ordinal()).putByte(node.kind.ordinal()));
        }
        sendTrace(false);
        open.add(node.id);
        testClass = node.className;
        beginStretch();
        if (node.kind == Node.Kind.TEST && ++tests > request.maxTests) {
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
            } else if (request.profile || !Collections.disjoint(open, request.tolerated)) {
                stretch.failure = stretch.failure.isEmpty() ? description : stretch.failure;
            } else {
                failedAt = isDecided() ? failedAt : place;
                end(Ending.FAILED, description);
            }
        }
    }

    @Override
    public synchronized void finished(String id) {
        noteOverrun();
        int depth = open.lastIndexOf(id);
        while (depth >= 0 && open.size() > depth) {
            List<String> fields = request.checkpoints.get(open.get(open.size() - 1));
            if (fields != null && !isDecided()) {
                channel.queue(new Message(Message.READINGS).putLongs(statics.inFull(fields)));
            }
            if (request.record) {
                channel.queue(putStretch(new Message(Message.FINISHED)));
            }
            sendTrace(false);
            open.remove(open.size() - 1);
            beginStretch();
        }
    }

    @Override
    public boolean isDecided() {
        return ending != Ending.PASSED;
    }

    /** Closes the suite's own last stretch. */
    synchronized void close() {
        if (!open.isEmpty()) {
            finished(open.get(0));
        }
        noteOverrun();
        if (request.record) {
            channel.queue(putStretch(new Message(Message.FINISHED)));
        }
        beginStretch();
    }

    /** Ends the run whatever the test goes on to do: from now on its loops throw. */
    synchronized Abort abort(Ending how, String why) {
        end(how, why);
        Meter.trip();
        return Abort.INSTANCE;
    }

    /** Does nothing if the test has moved on since the watchdog looked. */
    synchronized void timeOut(Stretch overdue) {
        if (overdue == stretch) {
            abort(Ending.HUNG, "");
            thread.interrupt();
        }
    }

    boolean isProfile() {
        return request.profile;
    }

    Stretch stretch() {
        return stretch;
    }

    synchronized Message result() {
        noteOverrun();
        sendTrace(true);
        Message result = new Message(Message.DONE).putByte(ending.ordinal()).putInt(endedIn.size());
        for (String id : endedIn) {
            result.putString(id);
        }
        result.putBoolean(failedAt != null);
        if (failedAt != null) {
            result.putString(failedAt.getClassName()).putString(failedAt.getFileName())
                    .putInt(failedAt.getLineNumber());
        }
        return result.putString(detail).putInt(tests).putBoolean(Switch.reached());
    }

    private void end(Ending how, String why) {
        // A refused change to a file outranks the failure that led to it.
        if (ending == Ending.PASSED || how == Ending.GUARDED && ending != Ending.GUARDED) {
            endedIn = new ArrayList<>(open);
            detail = why;
            ending = how;
        }
    }

    private void sendTrace(boolean isLast) {
        Trace.Log log = Trace.isOn() ? Trace.take() : null;
        if (log != null && (isLast || log.entries.length > 0)) {
            Message message = new Message(Message.TRACE).putStrings(open).putInt(log.entries.length);
            for (int entry : log.entries) {
                message.putInt(entry);
            }
            channel.queue(message.putStrings(log.names).putBoolean(isLast));
        }
    }

    private void noteOverrun() {
        if (Meter.tripped()) {
            end(Ending.HUNG, "");
        }
    }

    private void beginStretch() {
        if (isDecided()) {
            Thread.interrupted();
        }
        Request.Budget budget = request.budget(open.isEmpty() ? "" : open.get(open.size() - 1));
        Meter.restart(budget.ticks);
        stretch = new Stretch(budget);
    }

    private boolean otherThreadsRan() {
        long before = otherThreads;
        otherThreads = Gauges.otherThreads(thread);
        return otherThreads != before;
    }

    private Message putStretch(Message message) {
        message.putLong(Meter.ticks()).putLong(stretch.work()).putLong(System.nanoTime() - stretch.startNanos)
                .putString(stretch.failure).putBoolean(request.profile && otherThreadsRan())
                .putBoolean(Meter.hits() > 0);
        try {
            message.putLongs(settings.changes());
        } catch (IllegalAccessException e) {
            channel.fault(e);
        }
        int[] records = Probes.collect();
        message.putInt(records.length / 3);
        for (int i = 0; i < records.length; i += 3) {
            message.putInt(records[i]).putInt(records[i + 1]).putInt(records[i + 2]);
            if ((records[i + 2] & Probes.FIELD) != 0) {
                message.putLong(statics.fingerprint(records[i]));
            }
        }
        List<Sample> samples = Samples.collect();
        message.putInt(samples.size());
        for (Sample sample : samples) {
            message.putInt(sample.mutant).putInt(sample.flags).putByte(sample.relations)
                    .putLong(Double.doubleToLongBits(sample.gap));
            for (Object value : sample.values) {
                message.putString(value == null ? "" : value.toString());
            }
        }
        return message;
    }
}
