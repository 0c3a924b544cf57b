package app;

final class Lamp {
    static int watts;

    private Lamp() {
    }

    static void turnOn(int bulbs) {
        watts = bulbs * 40; // math: survived
    }
}
