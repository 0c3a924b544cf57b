package app;

public final class Till {
    public static int total() {
        return 5; // zero: killed
    }

    public static int change() {
        return 6; // zero: no-coverage
    }
}
