package dev.opflip.runtime;

import java.util.Arrays;
import java.util.function.Consumer;

/** Records what the probed classes reach. Collecting costs time in proportion to what was reached. */
public final class Probes {
    /** The flag of a record that is for a static field. */
    public static final int FIELD = 16;

    private static final byte REACHED = 1;
    private static final byte INFECTED = 2;
    private static final int IN_INITIALISER = 4;
    private static final int BLOCK = 8;

    private static int[] hits = new int[0];
    private static byte[] states = new byte[0];
    /** By mark: 0, or its kind if it was reached. */
    private static byte[] marked = new byte[0];
    /** Mutants, and the complements of marks, that were reached since the last drain. */
    private static int[] touched = new int[1024];
    private static int touchedCount;
    private static int[] records = new int[3 * 1024];
    private static int recordsLength;
    private static int initialiserDepth;
    private static volatile Consumer<Class<?>> afterInitialiser;

    private Probes() {
    }

    public static synchronized void start(int mutantCount) {
        collect();
        hits = new int[mutantCount];
        states = new byte[mutantCount];
    }

    public static void afterInitialiser(Consumer<Class<?>> listener) {
        afterInitialiser = listener;
    }

    /** A mutant's site was reached; {@code infected} says whether the mutant would have differed. */
    public static void hit(int mutant, boolean infected) {
        hits[mutant]++;
        byte state = infected ? INFECTED : REACHED;
        if (states[mutant] < state) {
            raise(mutant, state);
        }
    }

    /** A block was reached. */
    public static void mark(int mark) {
        byte[] seen = marked;
        if (mark >= seen.length || seen[mark] == 0) {
            firstMark(mark, BLOCK);
        }
    }

    /** A static field is about to be read or written. */
    public static void touch(int mark) {
        byte[] seen = marked;
        if (mark >= seen.length || seen[mark] == 0) {
            firstMark(mark, FIELD);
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

    public static int hits(int mutant) {
        return hits[mutant];
    }

    public static boolean infected(int mutant) {
        return states[mutant] == INFECTED;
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

    private static synchronized void raise(int mutant, byte state) {
        if (states[mutant] == 0) {
            remember(mutant);
        }
        states[mutant] = (byte) Math.max(states[mutant], state);
    }

    private static synchronized void firstMark(int mark, int kind) {
        if (mark >= marked.length) {
            marked = Arrays.copyOf(marked, 2 * mark + 1024);
        }
        if (marked[mark] == 0) {
            remember(~mark);
            marked[mark] = (byte) kind;
        }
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
        int where = initialiserDepth > 0 ? IN_INITIALISER : 0;
        for (int i = 0; i < touchedCount; i++) {
            int entry = touched[i];
            if (entry < 0) {
                append(~entry, 1, marked[~entry] | where);
                marked[~entry] = 0;
            } else {
                append(entry, hits[entry], states[entry] | where);
                hits[entry] = 0;
                states[entry] = 0;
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
