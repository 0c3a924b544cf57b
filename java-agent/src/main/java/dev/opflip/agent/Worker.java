package dev.opflip.agent;

import dev.opflip.frameworks.Filters;
import dev.opflip.frameworks.Suite;
import dev.opflip.runtime.Protocol;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.opflip.Guard;
import java.opflip.JdkSettings;
import java.opflip.Meter;
import java.opflip.Probes;
import java.opflip.Processes;
import java.opflip.Reflection;
import java.opflip.Skips;
import java.opflip.Switch;
import java.opflip.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Takes requests from opflip, one at a time, and says how each ended. */
final class Worker {
    private static final int[] NO_MUTANTS = {};

    final Children children;

    private final Channel channel;
    private final Instrumentation instrumentation;
    private final Transformer transformer;
    private final Set<String> inProject;
    private final Suite suite;
    private final StaticWatch statics;
    private final Pauses pauses;
    private final LeftoverThreads leftovers = new LeftoverThreads();
    private final AtomicReference<Run> current = new AtomicReference<>();
    private JdkSettings settings;

    Worker(Channel channel, Instrumentation instrumentation, Reply setup, String secret)
            throws IOException, UnmodifiableClassException {
        this.channel = channel;
        this.instrumentation = instrumentation;
        Probes.start(setup.getInt());
        List<String> projectClasses = setup.getStrings();
        Trace.start(projectClasses, setup.getInt());
        inProject = new HashSet<>(projectClasses);
        Set<String> withLibraries = new HashSet<>(setup.getStrings());
        withLibraries.addAll(inProject);
        transformer = new Transformer(channel, instrumentation, withLibraries, new HashSet<>(setup.getStrings()));
        statics = new StaticWatch(channel);
        pauses = new Pauses(channel, setup.getString(), setup.getString());
        suite = new Suite(new Filters(setup.getStrings(), setup.getStrings(), setup.getStrings(), setup.getStrings(),
                setup.getStrings(), setup.getStrings()));
        channel.beforeLeaving(suite::close);
        // Only some workers have just the quick compiler, and a class that keeps this text would differ between them.
        System.setProperty("java.vm.info", System.getProperty("java.vm.info", "").replace(", emulated-client", ""));
        // Not on the command line, where other users could read them.
        for (int left = setup.getInt(); left > 0; left--) {
            System.setProperty(setup.getString(), setup.getString());
        }
        // The command line may have held only a jar that points to the entries.
        String classPath = setup.getString();
        if (!classPath.isEmpty()) {
            System.setProperty("java.class.path", classPath);
        }
        Probes.afterInitialiser(statics::initialised);
        Skips.decideWith(id -> {
            Run run = current.get();
            return run != null && run.skips(id);
        });
        GuardListener guard = new GuardListener(channel, current::get);
        Guard.reportTo(guard);
        children = new Children(channel, secret, this, guard);
        Processes.reportTo(new ProcessListener(channel, children::expect, current::get));
        Reflection.markWith(new FieldMarks(channel, inProject));
        transformer.start();
    }

    void serve() {
        try {
            transformer.watchOtherAgents(inProject);
            settings = new JdkSettings();
            new Watchdog(channel, this).start();
            leftovers.anyBusy();
            while (true) {
                Reply order = channel.ask(new Message(Protocol.NEXT));
                switch (Protocol.Order.values()[order.getByte()]) {
                    case RUN:
                        carryOut(new Request(order));
                        break;
                    case LIST_CLASSES:
                        channel.queue(new Message(Protocol.LOADED).putStrings(Preloading.loaded(instrumentation)));
                        break;
                    case PRELOAD:
                        Preloading.load(order.getStrings(), order.getInt());
                        break;
                    default:
                        channel.leave();
                }
            }
        } catch (Exception | Error e) {
            channel.fault(e);
        }
    }

    Run currentRun() {
        return current.get();
    }

    /** Reports a run whose thread will not come back, or need not. */
    void giveUp(Run run) {
        if (current.compareAndSet(run, null)) {
            channel.send(run.result().putBoolean(false));
        }
    }

    private void carryOut(Request request) throws ReflectiveOperationException, UnmodifiableClassException {
        long start = System.nanoTime();
        if (!request.swaps.isEmpty()) {
            transformer.swap(request.swaps);
        }
        long swapNanos = System.nanoTime() - start;
        Run run = new Run(request, this, channel, new EventSender(channel, settings, statics), pauses);
        current.set(run);
        run.open();
        suite.run(request.targets, run);
        run.close();
        settings.restore();
        // Before the mutant goes off, which might let a runaway thread end with its damage done.
        // A child JVM would keep it.
        boolean busy = children.anyHasTheProject() || leftovers.anyBusy();
        Message result = run.result().putBoolean(!busy).putInt(leftovers.count()).putLong(swapNanos);
        if (current.compareAndSet(run, null)) {
            channel.queue(result);
        }
        Switch.set(NO_MUTANTS);
        Meter.restart(Long.MAX_VALUE);
        Meter.limitArrays(Integer.MAX_VALUE);
    }
}
