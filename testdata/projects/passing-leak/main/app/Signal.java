package app;

public final class Signal {
    static boolean red;
    private static int trains;

    public static void letPass(boolean last) {
        red = true;
        trains = trains * 2; // math: survived
        if (!last) { // negate: killed
            clear(); // void: killed
        }
    }

    static void clear() {
        red = false;
    }
}
