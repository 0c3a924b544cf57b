package app;

/** The transformer also changes the text of one method. */
public final class Patched {
    public static int size() {
        return 5; // zero: killed
    }

    public static String label() {
        return "draft"; // empty: unjudged
    }
}
