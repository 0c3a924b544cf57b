package app;

final class Trays {
    static final Trays USUAL = new Trays(4);

    final int rolls;

    Trays(int rows) {
        rolls = rows * 6; // math: killed
    }
}
