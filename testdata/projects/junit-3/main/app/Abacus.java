package app;

final class Abacus {
    int value;
    int beads;

    void slide(int tens) {
        value = tens * 10; // math: killed
        beads = tens + 4; // math: survived
    }
}
