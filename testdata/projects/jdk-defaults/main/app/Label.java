package app;

final class Label {
    final String text;
    final int width;
    final int lines;

    Label(String words) {
        text = words.toUpperCase();
        width = words.length() * 7; // math: survived
        lines = words.length() % 40; // math: survived
    }
}
