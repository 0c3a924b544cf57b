package app;

final class Recipe {
    int flour;
    int minutes;

    void scale(int guests) {
        flour = guests * 80; // math: killed
        minutes = guests + 25; // math: survived
    }

    void halve() {
        flour = flour / 2; // math: no-coverage
    }
}
