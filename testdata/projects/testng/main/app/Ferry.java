package app;

public final class Ferry {
    int metresUsed;
    int tonnes;

    static int crossings(int hours) {
        return hours * 2; // math: killed; zero: killed
    }

    void load(int cars) {
        metresUsed = cars * 5; // math: killed
        tonnes = cars * 2; // math: survived
    }

    void unload(int cars) {
        metresUsed -= cars * 5; // math: killed; math: killed
    }
}
