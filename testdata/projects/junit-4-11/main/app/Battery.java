package app;

final class Battery {
    int charge;
    int heat;

    void plugIn(int minutes) {
        charge = minutes * 2; // math: killed
    }

    void run(int watts) {
        if (watts > 500) { // boundary: survived; negate: killed
            throw new IllegalArgumentException("too much");
        }
        heat = watts / 10; // math: survived
    }

    void age() {
        charge--; // math: no-coverage
    }
}
