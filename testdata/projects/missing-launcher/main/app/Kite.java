package app;

final class Kite {
    final int line;
    final int tail;

    Kite(int height) {
        line = height * 3; // math: killed
        tail = height / 10; // math: survived
    }
}
