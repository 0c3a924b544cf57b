package app;

final class Sides {
    private Sides() {
    }

    static int triangle() {
        return 3; // zero: killed
    }

    static int square() {
        return 4; // zero: killed
    }

    static int pentagon() {
        return 5; // zero: killed
    }

    static int hexagon() {
        return 6; // zero: killed
    }
}
