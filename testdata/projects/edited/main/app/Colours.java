package app;

final class Colours {
    static int count = "red,blue".split(",").length;
}
