package app;

final class Kiln {
    int degrees;
    int logs;

    void fire(int hours) {
        degrees = hours * 150; // math: killed
        logs = hours + 3; // math: survived
    }
}
