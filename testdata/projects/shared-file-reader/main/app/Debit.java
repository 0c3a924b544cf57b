package app;

public final class Debit {
    int total;

    void add(int amount) {
        total += amount * 2; // math: survived; math: survived
        total += amount * 3; // math: survived; math: survived
    }
}
