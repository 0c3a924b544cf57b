package app;

final class Hourglass {
    final int seconds;

    Hourglass(int minutes) {
        seconds = minutes * 60; // math: killed
    }
}
