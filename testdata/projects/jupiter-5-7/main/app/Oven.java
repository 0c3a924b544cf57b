package app;

final class Oven {
    int fahrenheit;
    int fan;

    void heat(int mark) {
        fahrenheit = 250 + mark * 25; // math: killed; math: killed
        fan = mark * 100; // math: survived
    }

    void cool() {
        fahrenheit -= 50; // math: no-coverage
    }
}
