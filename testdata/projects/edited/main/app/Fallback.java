package app;

final class Fallback {
    static int fixed() {
        return 1;
    }

    static int configured() {
        return new java.io.File("data/detour").exists() ? 2 : 1;
    }
}
