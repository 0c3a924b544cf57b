package app;

final class Cache {
    private static int value;

    static int get() {
        if (value == 0) {
            value = Rates.lazy();
        }
        return value;
    }
}
