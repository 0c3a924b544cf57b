package app;

/** The agent's transformer answers with its class file. */
public final class Retransformed {
    public static int size() {
        return 5; // zero: killed
    }

    public static int unchecked() {
        return 6; // zero: survived
    }
}
