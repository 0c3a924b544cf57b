package app;

final class Loom {
    int threads;
    int rows;
    int waste;

    void warp(int centimetres) {
        threads = centimetres * 12; // math: killed
    }

    void weave(int centimetres) {
        rows = centimetres * 9; // math: killed
        waste = centimetres / 10; // math: survived
    }
}
