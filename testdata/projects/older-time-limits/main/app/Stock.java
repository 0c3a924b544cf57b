package app;

public final class Stock {
    public static int apples() {
        return 3; // zero: killed
    }

    public static int pears() {
        return 4; // zero: killed
    }
}
