package app;

final class Rates {
    static int usual() {
        return 5 /* or 10 */;
    }

    static boolean isHigh(int n) {
        return n >= 5 /* or 10 */;
    }
}
