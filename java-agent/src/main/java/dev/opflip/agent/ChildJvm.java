package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.opflip.Guard;
import java.opflip.Meter;
import java.opflip.Probes;
import java.opflip.Processes;
import java.opflip.Reflection;
import java.opflip.Switch;
import java.opflip.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The agent in a JVM that a test has started. Its channel leads to the worker's {@link Children}. */
final class ChildJvm {
    static final long HEARTBEAT = TimeUnit.MILLISECONDS.toNanos(50);

    private ChildJvm() {
    }

    static void start(Channel channel, Instrumentation instrumentation, Reply setup, int port)
            throws UnmodifiableClassException {
        int mutantCount = setup.getInt();
        List<String> classes = setup.getStrings();
        Trace.start(classes, setup.getInt());
        Transformer transformer =
                new Transformer(channel, instrumentation, new HashSet<>(classes), new HashSet<>(setup.getStrings()));
        Probes.start(mutantCount);
        Switch.set(setup.getInts());
        // At once, since a test may kill this JVM; and answered, so that it counts for the test that is running.
        Probes.Listener report =
                (kind, number) -> channel.ask(new Message(Protocol.REACH).putInt(kind).putInt(number));
        Probes.reportTo(report);
        Trace.reportTo(report);
        Guard.reportTo(new GuardListener(channel, () -> null) {
            @Override
            public void exiting() {
                // That is the test's to judge.
            }
        });
        Reflection.markWith((field, isWrite) -> -1);
        Processes.reportTo(new ProcessListener(channel, () -> port, () -> null));
        Map<String, Boolean> origins = new ConcurrentHashMap<>();
        transformer.onlyFrom(url -> origins.computeIfAbsent(url,
                key -> channel.ask(new Message(Protocol.ORIGIN).putString(key)).getBoolean()));
        transformer.start();
        Thread thread = new Thread(Watchdog.rootGroup(), () -> beat(channel), "opflip heartbeat");
        thread.setDaemon(true);
        thread.start();
    }

    /** The channel ends this JVM once the worker is gone, so that no daemon keeps a mutant for the next. */
    private static void beat(Channel channel) {
        for (long told = 0; true; LockSupport.parkNanos(HEARTBEAT)) {
            Thread.interrupted();
            try {
                long count = Meter.busiest();
                channel.send(new Message(Protocol.HEARTBEAT).putLong(count - told));
                told = count;
            } catch (OutOfMemoryError e) {
                // The program has filled the heap; try again.
            }
        }
    }
}
