package app;

final class Dice {
    static int highest(int dice) {
        return dice * 6; // math: killed; zero: killed
    }

    static int opposite(int face) {
        return 7 - face; // math: survived; zero: survived
    }

    static int pairs(int dice) {
        return dice / 2; // math: no-coverage; zero: no-coverage
    }
}
