package java.opflip;

import dev.opflip.runtime.Protocol;
import java.io.File;
import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;

/** Called from the JDK's own methods before they look at anything outside the JVM, which {@link Trace} then notes. */
public final class Looks {
    /** How far above the opening of a class file the loader's frame can be. */
    private static final int LOADER_DEPTH = 16;
    /** How far above the use of a file's attributes the frame that asks can be. */
    private static final int CALLER_DEPTH = 5;

    /** Attributes do not know their file, so what is asked of any counts for all that were fetched in the interval. */
    private static final Set<String> WITH_UNREAD_TIMES = new HashSet<>();
    private static final Set<String> WITH_UNREAD_PERMISSIONS = new HashSet<>();

    private static Field pathField;

    private Looks() {
    }

    /** Call it before the JDK is patched. */
    static void start() {
        try {
            pathField = Internals.field(File.class, "path");
            if (File.separatorChar == '\\') {
                WindowsEnvironment.install();
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("opflip does not know this JDK's files or environment", e);
        }
    }

    public static void read(Object file) {
        String path = pathOf(file);
        // A class that is read to be run counts method by method; one that is read as data counts whole.
        boolean isLoading = path.endsWith(".class") && Trace.followsCode() && isLoadingClass();
        Trace.note(isLoading ? Protocol.LOOK_UP_FILE : Protocol.READ_FILE, path);
    }

    public static void write(Object file, boolean appends) {
        if (!appends) {
            Trace.note(Protocol.REPLACE_FILE, pathOf(file));
        }
    }

    public static void open(Object file, Object openOptions) {
        Set<?> options = (Set<?>) openOptions;
        if (!Guard.writes(options)) {
            read(file);
            return;
        }
        write(file, !options.contains(StandardOpenOption.TRUNCATE_EXISTING));
        if (options.contains(StandardOpenOption.READ)) {
            read(file);
        } else if (!options.contains(StandardOpenOption.CREATE) || options.contains(StandardOpenOption.CREATE_NEW)) {
            lookUp(file);
        }
    }

    public static void remove(Object file) {
        lookUp(file);
        write(file, false);
    }

    public static void copy(Object from, Object to) {
        read(from);
        remove(to);
    }

    public static void move(Object from, Object to) {
        Trace.note(Protocol.MOVE_FILE, pathOf(from));
        copy(from, to);
    }

    public static void lookUp(Object file) {
        String path = pathOf(file);
        // Loaders look for every class in every folder, and only a history tells the classes apart.
        if (Trace.followsCode() || !path.endsWith(".class")) {
            Trace.note(Protocol.LOOK_UP_FILE, path);
        }
    }

    public static void list(Object folder) {
        Trace.note(Protocol.LIST_FOLDER, pathOf(folder));
    }

    public static void follow(Object file) {
        Trace.note(Protocol.FOLLOW_LINK, pathOf(file));
    }

    public static void followBoth(Object one, Object other) {
        follow(one);
        follow(other);
    }

    public static void time(Object file) {
        Trace.note(Protocol.READ_TIME, pathOf(file));
    }

    public static void describe(Object file) {
        lookUp(file);
        String path = pathOf(file);
        synchronized (Trace.class) {
            WITH_UNREAD_TIMES.add(path);
            WITH_UNREAD_PERMISSIONS.add(path);
        }
    }

    public static void times() {
        if (!isOpeningJar()) {
            noteAll(Protocol.READ_TIME, WITH_UNREAD_TIMES);
        }
    }

    public static void permissions() {
        noteAll(Protocol.READ_PERMISSIONS, WITH_UNREAD_PERMISSIONS);
    }

    public static void extendedAttributes() {
        Trace.note(Protocol.USE_UNSEEN, "a file's extended attributes");
    }

    public static void openIn(Object directoryStream, Object file, Object options) {
        open(Guard.within(directoryStream, file), options);
    }

    public static void listIn(Object directoryStream, Object folder) {
        list(Guard.within(directoryStream, folder));
    }

    public static void describeIn(Object directoryStream, Object file) {
        describe(Guard.within(directoryStream, file));
    }

    public static void variable(Object name) {
        if (name instanceof String) {
            Trace.note(Protocol.READ_VARIABLE, (String) name);
        }
    }

    public static void environment() {
        Trace.note(Protocol.READ_ENVIRONMENT, "");
    }

    public static void process() {
        Trace.note(Protocol.USE_UNSEEN, "a child process");
    }

    /** The guard tells opflip of the others, and whether they lead to this JVM. */
    public static void connect(Object address) {
        if (!(address instanceof InetSocketAddress) || ((InetSocketAddress) address).isUnresolved()) {
            connection();
        }
    }

    public static void connection() {
        Trace.note(Protocol.USE_UNSEEN, "a connection");
    }

    static void nativeCode() {
        Trace.note(Protocol.USE_UNSEEN, "native code");
    }

    /** Call it with the lock of {@link Trace}. */
    static void endInterval() {
        WITH_UNREAD_TIMES.clear();
        WITH_UNREAD_PERMISSIONS.clear();
    }

    private static void noteAll(int kind, Set<String> paths) {
        synchronized (Trace.class) {
            for (String path : paths) {
                Trace.note(kind, path);
            }
            paths.clear();
        }
    }

    private static String pathOf(Object file) {
        try {
            // A spy would take a call of getPath for the test's.
            return String.valueOf(file instanceof File ? pathField.get(file) : file);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isLoadingClass() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        for (int i = 0; i < frames.length && i < LOADER_DEPTH; i++) {
            if (frames[i].getMethodName().equals("defineClass")) {
                return true;
            }
        }
        return false;
    }

    /** The JDK knows a jar that is open already by its time. */
    private static boolean isOpeningJar() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        for (int i = 0; i < frames.length && i < CALLER_DEPTH; i++) {
            if (frames[i].getClassName().startsWith("java.util.zip.")) {
                return true;
            }
        }
        return false;
    }
}
