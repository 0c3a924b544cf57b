package app;

public final class Shelf {
    public static int books() {
        return 3; // zero: killed
    }

    public static int maps() {
        return 4; // zero: no-coverage
    }
}
