package app;

import java.util.Arrays;

final class Golf {
    static int toPar(int strokes, int par) {
        int lead = par - strokes; // math: killed
        return -lead; // invert: killed; zero: killed
    }

    static int withPenalty(int strokes) {
        strokes += 2; // increment: killed
        return strokes; // zero: killed
    }

    static boolean makesCut(int total) {
        if (total > 144) { // boundary: survived; negate: killed
            return false; // true: killed
        }
        return true; // false: killed
    }

    static int[] ranked(int... totals) {
        Arrays.sort(totals); // void: killed
        return totals; // null: killed
    }

    static String cheer(String player) {
        return "Well played, " + player; // empty: survived
    }

    static int handicap(int average) {
        return average - 72; // math: no-coverage; zero: no-coverage
    }
}
