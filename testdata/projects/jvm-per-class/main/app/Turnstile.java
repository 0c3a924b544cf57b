package app;

public final class Turnstile {
    private static int passed;
    private static int turns;

    public static int admit() {
        turns++; // math: survived
        return ++passed; // math: killed; zero: killed
    }

    public static int fare(int zones) {
        return zones * 3; // math: killed; zero: killed
    }
}
