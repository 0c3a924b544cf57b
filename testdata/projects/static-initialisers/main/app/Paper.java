package app;

enum Paper {
    A4(210, 297),
    A5(148, 210);

    final int area;
    final int margin;

    Paper(int width, int height) {
        area = width * height; // math: killed
        margin = width / 10; // math: survived
    }
}
