package app;

public class Basket {
    public static int capacity(int items) {
        // opflip:ignore MATH: only a hint
        return items * 2; // zero: killed
    }

    public static String describe() {
        return "basket";
    }

    public static int larger(int a, int b) {
        return a > b ? a : b; // negate: killed; zero: killed
    }

    public static int pair(int items) {
        // opflip:ignore INCREMENTS
        return items + items; // math: survived; zero: survived
    }
}
