package app;

final class Table {
    static final int[] SIZES = {5 /* or 10 */};
}
