package java.opflip;

import dev.opflip.runtime.Protocol;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Notes, for the history, each method that runs and each class, file and variable that is looked at.
 * Nothing calls it when there is no history. {@code src/reuse/tracer/log.rs} reads the log.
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

    /** How far above the opening of a class file the loader's frame can be. */
    private static final int LOADER_DEPTH = 16;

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
        seen = new boolean[numbers];
        for (int i = 0; i < internalNames.size() && isOn(); i++) {
            CLASSES.put(internalNames.get(i).replace('/', '.'), i);
        }
    }

    public static void reportTo(Probes.Listener listener) {
        parent = listener;
    }

    public static boolean isOn() {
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

    public static void read(Object file) {
        String path = pathOf(file);
        note(path.endsWith(".class") && isLoadingClass() ? Protocol.LOOK_UP_FILE : Protocol.READ_FILE, path);
    }

    public static void lookUp(Object file) {
        note(Protocol.LOOK_UP_FILE, pathOf(file));
    }

    public static void list(Object folder) {
        note(Protocol.LIST_FOLDER, pathOf(folder));
    }

    public static void variable(Object name) {
        if (name instanceof String) {
            note(Protocol.READ_VARIABLE, (String) name);
        }
    }

    public static void process() {
        note(Protocol.START_PROCESS, "");
    }

    public static synchronized Log take() {
        forget();
        Log log = new Log(Arrays.copyOf(entries, length), names);
        names = new ArrayList<>();
        length = 0;
        forgotten = 0;
        return log;
    }

    private static String pathOf(Object file) {
        // A mock's path is null.
        return String.valueOf(file instanceof File ? ((File) file).getPath() : String.valueOf(file));
    }

    /** A class that is read to be run counts method by method; one that is read as data counts whole. */
    private static boolean isLoadingClass() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        for (int i = 0; i < frames.length && i < LOADER_DEPTH; i++) {
            if (frames[i].getMethodName().equals("defineClass")) {
                return true;
            }
        }
        return false;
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

    private static synchronized void note(int kind, String name) {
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
