import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Prints each mutant whose bytecode behaves otherwise than its diff, compiled. */
public final class Compare {
    private static final int[] INTS = {-3, 0, 1, 2, 5, 120};
    private static final double[] DOUBLES = {-1.5, 0, 1, 2, Double.NaN};

    private Compare() {}

    /** Takes a file with the number and the class of a mutant on each line. */
    public static void main(String[] arguments) throws Exception {
        for (String line : Files.readAllLines(Paths.get(arguments[0]))) {
            String number = line.split(" ")[0];
            String name = line.split(" ")[1];
            List<String> ofBytecode = behaviour("fixture." + name, Paths.get("mutants", number), Paths.get("classes"));
            List<String> ofDiff = behaviour("diff" + number + "." + name, Paths.get("compiled"));
            System.out.println(number + (ofBytecode.equals(ofDiff) ? " same" : " differs"));
        }
    }

    private static List<String> behaviour(String name, Path... classPath) throws Exception {
        URL[] urls = new URL[classPath.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = classPath[i].toUri().toURL();
        }
        List<String> seen = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(urls, Compare.class.getClassLoader())) {
            Method[] methods = loader.loadClass(name).getMethods();
            Arrays.sort(methods, Comparator.comparing(Method::getName));
            for (Method method : methods) {
                if (method.getDeclaringClass() == Object.class) {
                    continue;
                }
                boolean takesInts = method.getParameterTypes()[0] == int.class;
                int count = takesInts ? INTS.length : DOUBLES.length;
                for (int pair = 0; pair < count * count; pair++) {
                    int a = pair / count;
                    int b = pair % count;
                    seen.add(takesInts ? outcome(method, INTS[a], INTS[b]) : outcome(method, DOUBLES[a], DOUBLES[b]));
                }
            }
        }
        return seen;
    }

    private static String outcome(Method method, Object... arguments) throws IllegalAccessException {
        String result;
        try {
            result = String.valueOf(method.invoke(null, arguments));
        } catch (InvocationTargetException failure) {
            result = failure.getCause().getClass().getName();
        } catch (LinkageError failure) {
            result = failure.getClass().getName();
        }
        return result + support.Log.take();
    }
}
