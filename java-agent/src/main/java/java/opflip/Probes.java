package java.opflip;

import dev.opflip.runtime.Protocol;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Records what the probed classes reach. Collecting costs time in proportion to what was reached. */
public final class Probes {
    /** Hears in a child JVM of each first reach. {@code Protocol.REACH} explains the two numbers. */
    public interface Listener {
        void reached(int kind, int number);
    }

    static int mutantCount;

    /** In each interval. */
    private static final int SAMPLED_HITS = 32;

    /** By mark: 0, or its kind if it was reached. Final for C1's sake, and enough for all but the largest programs. */
    private static final byte[] MARKED = new byte[1 << 19];
    /** The same for the marks beyond. */
    private static byte[] markedBeyond = new byte[0];
    /** Mutants, and the complements of marks, that were reached since the last drain. */
    private static int[] touched = new int[1024];
    private static int touchedCount;
    private static int[] records = new int[3 * 1024];
    private static int recordsLength;
    private static int initialiserDepth;
    private static volatile Consumer<Class<?>> afterInitialiser;
    private static Listener parent;

    private Probes() {
    }

    /** Call it once, before any probe runs. */
    public static void start(int mutants) {
        mutantCount = mutants;
        // The classes that a probe needs are ready before a test can be short of stack or memory.
        Samples.forget();
        HitCounts.load();
    }

    public static void afterInitialiser(Consumer<Class<?>> listener) {
        afterInitialiser = listener;
    }

    public static void reportTo(Listener listener) {
        parent = listener;
    }

    /** Counts a hit of a mutant's site, and returns the mutant's state. */
    static int count(int mutant) {
        HitCounts.HITS[mutant]++;
        return HitCounts.STATES[mutant];
    }

    /** Returns whether a sample of this hit is wanted. */
    static boolean raise(int mutant, int state) {
        return HitCounts.STATES[mutant] < state && raiseNow(mutant, state, true);
    }

    static void raiseUnsampled(int mutant, int state) {
        raiseNow(mutant, state, false);
    }

    static int flagsOf(int state) {
        return state == Protocol.INFECTED ? Protocol.IS_INFECTED
                : state == Protocol.DISCARDED ? Protocol.IS_DISCARDED : 0;
    }

    /** A block was reached. */
    public static void mark(int mark) {
        if (mark >= MARKED.length || MARKED[mark] == 0) {
            markIfNew(mark, Protocol.IS_BLOCK);
        }
    }

    /** A static field is about to be read or written. */
    public static void touch(int mark) {
        if (mark >= MARKED.length || MARKED[mark] == 0) {
            markIfNew(mark, Protocol.IS_FIELD);
        }
    }

    public static synchronized void enterInitialiser() {
        drain();
        initialiserDepth++;
    }

    /** The caller gets its own class from {@code Class.forName(name)}, as classes before version 49 cannot ldc one. */
    public static void leaveInitialiser(Class<?> initialised) {
        Consumer<Class<?>> listener = afterInitialiser;
        if (listener != null) {
            listener.accept(initialised);
        }
        synchronized (Probes.class) {
            drain();
            initialiserDepth = Math.max(0, initialiserDepth - 1);
        }
    }

    /** Forgets the marks that the action reaches first. It is no part of a test. */
    public static <T> T unmarked(Supplier<T> action) {
        int before;
        synchronized (Probes.class) {
            drain();
            before = recordsLength;
        }
        T result = action.get();
        synchronized (Probes.class) {
            drain();
            recordsLength = Math.min(recordsLength, before);
        }
        return result;
    }

    /** Takes all that was reached, in order of first use, as triples of number, hit count and flags. */
    public static synchronized int[] collect() {
        drain();
        // An initialiser that threw never left.
        initialiserDepth = 0;
        int[] all = Arrays.copyOf(records, recordsLength);
        recordsLength = 0;
        return all;
    }

    private static synchronized boolean raiseNow(int mutant, int state, boolean hasValues) {
        int old = HitCounts.STATES[mutant];
        if (old == 0) {
            remember(mutant);
        }
        if (parent != null && state > old) {
            parent.reached(state, mutant);
        }
        boolean wanted = hasValues && parent == null && Samples.wants(mutant, state);
        boolean wantsMore = wanted && state == Protocol.REACHED && HitCounts.HITS[mutant] < SAMPLED_HITS;
        HitCounts.STATES[mutant] = (byte) Math.max(old, wantsMore ? Protocol.SAMPLING : state);
        return wanted;
    }

    private static void markIfNew(int mark, int kind) {
        byte[] seen = marksWith(mark);
        if (mark >= seen.length || seen[mark] == 0) {
            firstMark(mark, kind);
        }
    }

    private static synchronized void firstMark(int mark, int kind) {
        if (mark >= marksWith(mark).length) {
            markedBeyond = Arrays.copyOf(markedBeyond, 2 * mark);
        }
        if (marksWith(mark)[mark] == 0) {
            remember(~mark);
            marksWith(mark)[mark] = (byte) kind;
            // A child's static fields are not the worker's.
            if (parent != null && kind == Protocol.IS_BLOCK) {
                parent.reached(Protocol.REACHED_BLOCK, mark);
            }
        }
    }

    private static byte[] marksWith(int mark) {
        return mark < MARKED.length ? MARKED : markedBeyond;
    }

    private static void remember(int entry) {
        if (touchedCount == touched.length) {
            touched = Arrays.copyOf(touched, 2 * touchedCount);
        }
        touched[touchedCount++] = entry;
    }

    private static void drain() {
        if (recordsLength + 3 * touchedCount > records.length) {
            records = Arrays.copyOf(records, 2 * (recordsLength + 3 * touchedCount));
        }
        int where = initialiserDepth > 0 ? Protocol.IN_INITIALISER : 0;
        for (int i = 0; i < touchedCount; i++) {
            int entry = touched[i];
            if (entry < 0) {
                append(~entry, 1, marksWith(~entry)[~entry] | where);
                marksWith(~entry)[~entry] = 0;
            } else {
                append(entry, HitCounts.HITS[entry], flagsOf(HitCounts.STATES[entry]) | where);
                HitCounts.HITS[entry] = 0;
                HitCounts.STATES[entry] = 0;
            }
        }
        touchedCount = 0;
    }

    private static void append(int number, int count, int flags) {
        records[recordsLength++] = number;
        records[recordsLength++] = count;
        records[recordsLength++] = flags;
    }
}
