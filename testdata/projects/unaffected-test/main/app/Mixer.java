package app;

final class Mixer {
    int rounds;
    int stirs;

    void mix(int value) {
        rounds = value + 1; // math: killed
        stirs = value * 3; // math: survived
    }

    void reset(int value) {
        rounds = value - 1; // math: killed
        stirs = value * 5; // math: survived
    }

    static int capacity(int litres) {
        return litres * 1000; // math: killed; zero: killed
    }
}
