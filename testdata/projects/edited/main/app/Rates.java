package app;

final class Rates {
    static int base() {
        return 5;
    }

    static int seed() {
        return 6;
    }

    static int lazy() {
        return 7;
    }
}
