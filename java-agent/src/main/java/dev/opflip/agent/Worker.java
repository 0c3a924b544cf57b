package dev.opflip.agent;

import dev.opflip.frameworks.Filters;
import dev.opflip.frameworks.Suite;
import dev.opflip.runtime.Fingerprinter;
import dev.opflip.runtime.Guard;
import dev.opflip.runtime.Internals;
import dev.opflip.runtime.JdkSettings;
import dev.opflip.runtime.Meter;
import dev.opflip.runtime.Probes;
import dev.opflip.runtime.Reflection;
import dev.opflip.runtime.Switch;
import dev.opflip.runtime.Trace;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Takes requests from opflip, one at a time, and says how each ended. */
final class Worker {
    private static final int[] NO_MUTANTS = {};

    private final Channel channel;
    private final int mutantCount;
    private final Transformer transformer;
    private final Reloadable reloadable;
    private final Filters filters;
    private final Suite systemSuite;
    private final Strays strays = new Strays();
    private final AtomicReference<Run> current = new AtomicReference<>();
    private JdkSettings settings;
    private Suite keptSuite;

    Worker(Channel channel, Instrumentation instrumentation, Reply setup)
            throws IOException, UnmodifiableClassException {
        this.channel = channel;
        mutantCount = setup.getInt();
        List<String> projectClasses = setup.getStrings();
        Trace.start(projectClasses, setup.getInt());
        Set<String> inProject = new HashSet<>(projectClasses);
        transformer = new Transformer(channel, instrumentation, inProject, new HashSet<>(setup.getStrings()));
        reloadable = new Reloadable(setup.getStrings());
        filters = new Filters(setup.getStrings(), setup.getStrings(), setup.getStrings(), setup.getStrings());
        // Not on the command line, where other users could read them.
        for (int left = setup.getInt(); left > 0; left--) {
            System.setProperty(setup.getString(), setup.getString());
        }
        // The command line may have held only a jar that points to the entries.
        System.setProperty("java.class.path", setup.getString());
        systemSuite = new Suite(ClassLoader.getSystemClassLoader(), filters);
        Switch.set(NO_MUTANTS, mutantCount);
        Probes.start(mutantCount);
        Probes.afterInitialiser(type -> channel.queue(putStatics(new Message(Message.INITIALISED), type,
                new Fingerprinter(StaticWatch.MAX_OBJECTS_IN_FULL))));
        Guard.reportTo(new GuardListener(channel, this));
        Reflection.markWith(new FieldMarks(channel, inProject));
        transformer.start();
    }

    void serve() {
        try {
            transformer.watchOtherAgents();
            settings = new JdkSettings();
            new Watchdog(channel, this).start();
            strays.anyBusy();
            while (true) {
                Reply order = channel.ask(new Message(Message.NEXT));
                if (!order.getBoolean()) {
                    channel.leave();
                }
                carryOut(new Request(order));
            }
        } catch (Exception | Error e) {
            channel.fault(e);
        }
    }

    Run currentRun() {
        return current.get();
    }

    /** Reports a run whose thread will not come back. */
    void giveUp(Run run) {
        if (current.compareAndSet(run, null)) {
            channel.send(run.result().putBoolean(false));
        }
    }

    private void carryOut(Request request) throws ReflectiveOperationException, UnmodifiableClassException {
        Suite suite = suiteFor(request.loader);
        long start = System.nanoTime();
        if (!request.swaps.isEmpty()) {
            transformer.swap(request.swaps);
        }
        long swapNanos = System.nanoTime() - start;
        Switch.set(request.mutants, mutantCount);
        Meter.limitArrays(request.longestArray);
        Run run = new Run(request, channel, settings, new StaticWatch(channel, suite.loader()));
        current.set(run);
        suite.run(request.targets, request.skipAfterFailure, run);
        run.close();
        long[] jdkChanges = settings.changes();
        settings.restore();
        // Before the mutant goes off, which might let a runaway thread end with its damage done.
        boolean busy = strays.anyBusy();
        List<Class<?>> initialised = new ArrayList<>();
        if (request.record && !run.isDecided()) {
            for (Class<?> type : transformer.definedBy(suite.loader())) {
                if (Internals.isInitialised(type)) {
                    initialised.add(type);
                }
            }
        }
        boolean isReload = request.loader == Request.Loader.THROWAWAY || request.loader == Request.Loader.NEWLY_KEPT;
        Message result = run.result().putBoolean(!busy).putInt(strays.count())
                .putInt(isReload ? Gauges.keptPercent() : 0).putInt(isReload ? Gauges.classMegabytes() : 0)
                .putLong(swapNanos).putLong(FreshLoader.NANOS.getAndSet(0)).putLongs(jdkChanges);
        result.putInt(initialised.size());
        Fingerprinter fingerprinter = new Fingerprinter(StaticWatch.MAX_OBJECTS_IN_FULL);
        for (Class<?> type : initialised) {
            putStatics(result, type, fingerprinter);
        }
        if (current.compareAndSet(run, null)) {
            channel.queue(result);
        }
        Switch.set(NO_MUTANTS, mutantCount);
        Meter.restart(Long.MAX_VALUE);
        Meter.limitArrays(Integer.MAX_VALUE);
        if (request.loader == Request.Loader.THROWAWAY) {
            discard(suite);
        }
    }

    private void discard(Suite suite) {
        transformer.forget(suite.loader());
        suite.release();
    }

    private Suite suiteFor(Request.Loader loader) {
        if (loader == Request.Loader.SYSTEM) {
            return systemSuite;
        } else if (loader == Request.Loader.THROWAWAY) {
            return new Suite(new FreshLoader(reloadable), filters);
        } else if (loader == Request.Loader.NEWLY_KEPT) {
            if (keptSuite != null) {
                discard(keptSuite);
            }
            keptSuite = new Suite(new FreshLoader(reloadable), filters);
        }
        return keptSuite;
    }

    private static Message putStatics(Message message, Class<?> type, Fingerprinter fingerprinter) {
        Map<String, Long> statics = fingerprinter.staticsOf(type);
        message.putString(Transformer.internalName(type)).putInt(statics.size());
        for (Map.Entry<String, Long> field : statics.entrySet()) {
            message.putString(field.getKey()).putLong(field.getValue());
        }
        return message;
    }
}
