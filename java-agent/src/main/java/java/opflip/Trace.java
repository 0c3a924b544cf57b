package java.opflip;

import dev.opflip.runtime.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The log of what tests use: all that {@link Looks} hears of and, for a history, each method that runs and each class
 * that is reflected on. {@code src/reuse/tracer/log.rs} reads it.
 */
public final class Trace {
    /** What was noted between two test events. */
    public static final class Log {
        public final int[] entries;
        public final List<String> names;

        Log(int[] entries, List<String> names) {
            this.entries = entries;
            this.names = names;
        }
    }

    private static final Map<String, Integer> CLASSES = new HashMap<>();
    private static final Set<String> SEEN_NAMES = new HashSet<>();
    private static boolean[] seen = new boolean[0];
    private static int[] entries = new int[1024];
    private static int length;
    private static int forgotten;
    private static List<String> names = new ArrayList<>();
    private static Probes.Listener parent;

    private Trace() {
    }

    /** Classes go by their positions, and methods by the rest of the {@code numbers}. */
    public static void start(List<String> internalNames, int numbers) {
        Looks.start();
        seen = new boolean[numbers];
        for (int i = 0; i < internalNames.size() && followsCode(); i++) {
            CLASSES.put(internalNames.get(i).replace('/', '.'), i);
        }
    }

    public static void reportTo(Probes.Listener listener) {
        parent = listener;
    }

    static boolean followsCode() {
        return seen.length > 0;
    }

    public static void enter(int number) {
        if (!seen[number]) {
            first(number);
        }
    }

    public static synchronized void enterInitialiser(int classNumber) {
        append(Protocol.ENTER_INITIALISER);
        append(classNumber);
        forget();
    }

    public static synchronized void leaveInitialiser(int classNumber) {
        append(Protocol.LEAVE_INITIALISER);
        append(classNumber);
        forget();
    }

    public static void reflect(Object type) {
        Integer number = CLASSES.get(((Class<?>) type).getName());
        if (number != null) {
            enter(number);
        }
    }

    /** Null if there is nothing to tell. A history needs to know that the last one has come. */
    public static synchronized Log take(boolean isLast) {
        Looks.endInterval();
        if (length == 0 && !(isLast && followsCode())) {
            return null;
        }
        forget();
        Log log = new Log(Arrays.copyOf(entries, length), names);
        names = new ArrayList<>();
        length = 0;
        forgotten = 0;
        return log;
    }

    private static void first(int number) {
        synchronized (Trace.class) {
            append(number);
            seen[number] = true;
        }
        if (parent != null) {
            parent.reached(Protocol.REACHED_METHOD, number);
        }
    }

    static synchronized void note(int kind, String name) {
        if (SEEN_NAMES.add(kind + name)) {
            names.add(name);
            append(kind);
        }
    }

    private static void append(int entry) {
        if (length == entries.length) {
            entries = Arrays.copyOf(entries, 2 * length);
        }
        entries[length++] = entry;
    }

    /** What is used again is noted again. */
    private static void forget() {
        for (; forgotten < length; forgotten++) {
            if (entries[forgotten] >= 0) {
                seen[entries[forgotten]] = false;
            }
        }
        SEEN_NAMES.clear();
    }
}
