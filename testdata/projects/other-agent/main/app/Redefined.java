package app;

/** The agent redefines it with its class file. */
public final class Redefined {
    public static int size() {
        return 5; // zero: killed
    }

    public static int unchecked() {
        return 6; // zero: survived
    }
}
