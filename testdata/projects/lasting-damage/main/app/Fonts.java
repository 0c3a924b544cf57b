package app;

final class Fonts {
    static int styles = 3;
    static final String[] NAMES = new String[styles + 5]; // math: killed

    static void addStyle() {
        styles++; // math: survived
    }
}
