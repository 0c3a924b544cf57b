package java.opflip;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Called from the JDK before it starts a process, so that a JVM among those gets the agent. */
public final class Processes {
    /** Says what to add. */
    public interface Listener {
        /** They go ahead of the program's own. */
        List<String> arguments(List<String> command);

        /** Names and values in turn. A value goes ahead of the present one, as in a path. */
        List<String> variables(List<String> command);
    }

    private static volatile Listener listener;

    private Processes() {
    }

    public static void reportTo(Listener newListener) {
        listener = newListener;
    }

    public static String[] command(String[] given) {
        List<String> command = new ArrayList<>(Arrays.asList(given));
        command.addAll(1, listener.arguments(command));
        return command.toArray(new String[0]);
    }

    /** Null stands for this JVM's environment. The given one is the test's, and stays as it is. */
    public static Map<String, String> environment(Map<String, String> given, String[] command) {
        List<String> added = listener.variables(Arrays.asList(command));
        if (added.isEmpty()) {
            return given;
        }
        // The JDK takes no other kind of map.
        Map<String, String> environment = new ProcessBuilder().environment();
        if (given != null) {
            environment.clear();
            environment.putAll(given);
        }
        for (int i = 0; i < added.size(); i += 2) {
            String present = environment.get(added.get(i));
            environment.put(added.get(i), added.get(i + 1) + (present == null ? "" : ":" + present));
        }
        return environment;
    }
}
