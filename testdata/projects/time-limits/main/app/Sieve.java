package app;

public final class Sieve {
    public static int pauseMillis(int load) {
        return load - 2000; // math: killed; zero: survived
    }

    public static int rest() {
        return 7; // zero: killed
    }

    public static int unused() {
        return 8; // zero: no-coverage
    }
}
