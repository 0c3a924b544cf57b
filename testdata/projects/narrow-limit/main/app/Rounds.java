package app;

public final class Rounds {
    public static int needed(int size) {
        return size / 2; // math: survived; zero: survived
    }
}
