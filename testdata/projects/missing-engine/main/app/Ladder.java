package app;

final class Ladder {
    final int rungs;
    final int footing;

    Ladder(int centimetres) {
        rungs = centimetres / 30; // math: killed
        footing = centimetres / 4; // math: survived
    }
}
