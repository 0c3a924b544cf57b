package app;

final class Meter {
    static int count;
    static boolean isStrict;

    int last;

    void read(int value) {
        last = value;
        count = count + 1; // math: killed
    }
}
