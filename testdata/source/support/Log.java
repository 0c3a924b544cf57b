package support;

import java.util.ArrayList;
import java.util.List;

/** What a fixture has done. It also ends the loops that a mutant makes endless. */
public final class Log {
    private static final List<Object> ENTRIES = new ArrayList<>();

    private Log() {}

    public static void add(Object entry) {
        ENTRIES.add(entry);
    }

    public static int tick(int value) {
        if (ENTRIES.size() > 200) {
            throw new IllegalStateException();
        }
        add(value);
        return value;
    }

    public static String take() {
        String all = ENTRIES.toString();
        ENTRIES.clear();
        return all;
    }
}
