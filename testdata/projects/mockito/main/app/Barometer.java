package app;

final class Barometer {
    int raw() {
        return 1000; // zero: no-coverage
    }

    int corrected() {
        return raw() + 13; // math: killed; zero: killed
    }

    static int toPascal(int millibar) {
        return millibar * 100; // math: killed; zero: killed
    }
}
