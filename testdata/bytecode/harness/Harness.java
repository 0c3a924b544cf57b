import dev.opflip.runtime.Protocol;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.opflip.Meter;
import java.opflip.Probes;
import java.opflip.Switch;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** The Java side of the hosted JVM: defines the classes that it is sent, and verifies or runs them. */
public final class Harness {
    private static final int CALLS_PER_METHOD = 24;
    private static final int TICK_LIMIT = 500;
    private static final int[] INTS = {0, 0, 1, 1, -1, 2, 3, 5, 7, -8, 32, Integer.MIN_VALUE, Integer.MAX_VALUE};
    private static final double[] DOUBLES = {0.0, -0.0, 1, -1, 2, 0.5, Double.NaN, Double.POSITIVE_INFINITY};
    private static final String[] STRINGS = {null, "", "a", "b", "abc"};
    private static final int MAX_MUTANTS = 200_000;

    static {
        Probes.start(MAX_MUTANTS);
    }

    /** Links every class without initialising it, and returns a line for each that the JVM refuses. */
    public static synchronized String verify(String classPath, byte[] bundle) throws IOException {
        StringBuilder refusals = new StringBuilder();
        try (Loader loader = new Loader(classPath, bundle)) {
            for (String name : loader.classes.keySet()) {
                try {
                    // HotSpot links a class, and so verifies it, before it lists the constructors.
                    loader.loadClass(name).getDeclaredConstructors();
                } catch (LinkageError | ClassNotFoundException refusal) {
                    refusals.append(name).append(": ").append(refusal).append('\n');
                }
            }
        }
        return refusals.toString();
    }

    /**
     * Links further versions of classes, each in a loader of its own. The request is the number of
     * original classes, with which the bundle starts, and the class path.
     */
    public static synchronized String verifyVersions(String request, byte[] bundle) throws IOException {
        String[] words = request.split(" ", 2);
        List<Map.Entry<String, byte[]>> all = unpack(bundle);
        int count = Integer.parseInt(words[0]);
        Map<String, byte[]> originals = byName(all.subList(0, count));
        StringBuilder refusals = new StringBuilder();
        try (Loader libraries = new Loader(words[1], new byte[0])) {
            for (Map.Entry<String, byte[]> version : all.subList(count, all.size())) {
                String name = version.getKey();
                String refusal = refusal(name, version.getValue(), originals, libraries);
                if (refusal != null && !refusal.equals(refusal(name, originals.get(name), originals, libraries))) {
                    refusals.append(name).append(": ").append(refusal).append('\n');
                }
            }
        }
        return refusals.toString();
    }

    private static String refusal(String name, byte[] bytes, Map<String, byte[]> others, ClassLoader libraries) {
        ClassLoader loader = new ClassLoader(libraries) {
            @Override
            protected Class<?> loadClass(String wanted, boolean resolve) throws ClassNotFoundException {
                byte[] own = wanted.equals(name) ? bytes : others.get(wanted);
                if (own == null) {
                    return super.loadClass(wanted, resolve);
                }
                Class<?> loaded = findLoadedClass(wanted);
                return loaded != null ? loaded : defineClass(wanted, own, 0, own.length);
            }
        };
        try {
            loader.loadClass(name).getDeclaredConstructors();
            return null;
        } catch (LinkageError | ClassNotFoundException refusal) {
            return refusal.toString();
        }
    }

    private static List<Map.Entry<String, byte[]>> unpack(byte[] bundle) throws IOException {
        List<Map.Entry<String, byte[]>> classes = new ArrayList<>();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bundle));
        while (in.available() > 0) {
            String name = in.readUTF().replace('/', '.');
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            classes.add(new SimpleEntry<>(name, bytes));
        }
        return classes;
    }

    private static Map<String, byte[]> byName(List<Map.Entry<String, byte[]>> classes) {
        Map<String, byte[]> byName = new TreeMap<>();
        classes.forEach(entry -> byName.put(entry.getKey(), entry.getValue()));
        return byName;
    }

    /**
     * Initialises a class and calls its public static methods on seeded arguments. The request is
     * the class and the mutants to switch on. Each line of the answer has what
     * happened, the ticks, the infected mutants and the marks, with tabs between.
     */
    public static synchronized String run(String request, byte[] bundle) throws Exception {
        String[] words = request.split(" ");
        Switch.set(Arrays.stream(words).skip(1).mapToInt(Integer::parseInt).toArray());
        Probes.collect();
        StringBuilder answer = new StringBuilder();
        try (Loader loader = new Loader("", bundle)) {
            Class<?> subject;
            Meter.restart(TICK_LIMIT);
            List<String> initialised = new ArrayList<>();
            Probes.afterInitialiser(type -> initialised.add(type.getName()));
            try {
                subject = Class.forName(words[0], true, loader);
            } catch (Error error) {
                return report(answer, "<clinit> " + describe(error)).toString();
            } finally {
                Probes.afterInitialiser(null);
            }
            report(answer, "<clinit>").append("initialised ").append(initialised).append('\n');
            Method[] methods = subject.getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Method::toString));
            for (Method method : methods) {
                if (Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers())) {
                    callRepeatedly(method, answer);
                }
            }
        }
        return answer.toString();
    }

    private static void callRepeatedly(Method method, StringBuilder answer) throws IllegalAccessException {
        method.setAccessible(true);
        Random random = new Random(method.getName().hashCode());
        for (int call = 0; call < CALLS_PER_METHOD; call++) {
            Object[] arguments = Arrays.stream(method.getParameterTypes()).map(type -> draw(type, random)).toArray();
            String outcome;
            Meter.restart(TICK_LIMIT);
            try {
                outcome = String.valueOf(method.invoke(null, arguments));
            } catch (InvocationTargetException thrown) {
                outcome = describe(thrown.getCause());
            }
            // The arguments are shown after the call, as methods leave their traces in them.
            report(answer, method.getName() + Arrays.deepToString(arguments) + " = " + outcome);
        }
    }

    private static Object draw(Class<?> type, Random random) {
        int number = INTS[random.nextInt(INTS.length)];
        double real = DOUBLES[random.nextInt(DOUBLES.length)];
        switch (type.getSimpleName()) {
            case "int":
                return number;
            case "long":
                return (long) number << (random.nextInt(4) == 0 ? 32 : 0);
            case "float":
                return (float) real;
            case "double":
                return real;
            case "boolean":
                return random.nextBoolean();
            case "String":
                return STRINGS[random.nextInt(STRINGS.length)];
            case "int[]":
                return random.ints(random.nextInt(4), -3, 4).toArray();
            case "StringBuilder":
                return new StringBuilder();
            default:
                throw new IllegalArgumentException("no arguments of " + type);
        }
    }

    /** With the line that threw, which instrumentation must not change. */
    private static String describe(Throwable thrown) {
        if (thrown instanceof VerifyError || thrown instanceof ClassFormatError) {
            throw (Error) thrown;
        }
        StackTraceElement[] trace = thrown.getStackTrace();
        return thrown.getClass().getSimpleName() + (trace.length == 0 ? "" : " at " + trace[0].getLineNumber());
    }

    private static StringBuilder report(StringBuilder answer, String outcome) {
        StringBuilder infected = new StringBuilder();
        StringBuilder marks = new StringBuilder();
        int[] records = Probes.collect();
        for (int i = 0; i < records.length; i += 3) {
            if ((records[i + 2] & (Protocol.IS_BLOCK | Protocol.IS_FIELD)) != 0) {
                marks.append(records[i]).append(' ');
            } else if ((records[i + 2] & 2) != 0) {
                infected.append(records[i]).append(' ');
            }
        }
        return answer.append(outcome.replaceAll("[\t\r\n]", "?")).append('\t').append(Meter.ticks())
                .append('\t').append(infected).append('\t').append(marks).append('\n');
    }

    /** Prefers the classes of its bundle to those of its class path. */
    private static final class Loader extends URLClassLoader {
        final Map<String, byte[]> classes;

        Loader(String classPath, byte[] bundle) throws IOException {
            super(new URL[0], Harness.class.getClassLoader());
            for (String entry : classPath.split(File.pathSeparator)) {
                if (!entry.isEmpty()) {
                    addURL(new File(entry).toURI().toURL());
                }
            }
            classes = byName(unpack(bundle));
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
