package app;

public final class Gate {
    public static int width() {
        return 2; // zero: timed-out
    }
}
