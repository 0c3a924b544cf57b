package app;

final class Tariff {
    private static final ThreadLocal<int[]> FEES = ThreadLocal.withInitial(() -> new int[1]); // null: killed
    private static int base;
    private static int loads;

    static void load(int percent) {
        base = percent * 2; // math: killed
        FEES.get()[0] = percent + 1; // math: killed
        loads = percent - 2; // math: survived
    }

    int price(int units) {
        return units * base; // math: killed; zero: killed
    }

    int fee() {
        return FEES.get()[0]; // zero: killed
    }

    int version() {
        return loads + 1; // math: survived; zero: survived
    }
}
