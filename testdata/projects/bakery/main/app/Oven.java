package app;

final class Oven {
    int degrees;

    void warm(int by) {
        degrees = degrees + by; // math: killed
    }

    void cool(int by) {
        degrees = degrees - by; // math: killed
    }

    void clean() {
        degrees = degrees * 2; // math: no-coverage
    }
}
