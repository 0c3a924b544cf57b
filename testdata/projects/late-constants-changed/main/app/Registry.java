package app;

import java.util.regex.Pattern;

final class Registry {
    private static int[] entries;
    private static Pattern name;

    static int load() {
        int loaded = entries == null ? 1 : 0; // negate: killed
        if (loaded == 1) { // negate: killed
            entries = new int[1];
        }
        return loaded; // zero: killed
    }

    static void endSession(boolean isTemporary) {
        if (isTemporary) { // negate: killed
            entries = null;
        }
    }

    static void configure(boolean ignoresCase) {
        name = Pattern.compile("ab", ignoresCase ? Pattern.CASE_INSENSITIVE : 0); // negate: killed
    }

    static int matches(String text) {
        return name.matcher(text).matches() ? 1 : 0; // negate: killed
    }

    static int unchecked(int number) {
        return number + 1; // math: survived; zero: survived
    }
}
