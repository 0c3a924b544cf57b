package app;

public final class Tool {
    public static int price() {
        return 5; // zero: killed
    }

    public static int unchecked() {
        return 6; // zero: survived
    }

    public static int unused() {
        return 7; // zero: no-coverage
    }

    public static int served() {
        return 8; // zero: killed
    }

    public static String litter() {
        return "nothing-"; // empty: guarded
    }
}
