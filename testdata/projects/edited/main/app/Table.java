package app;

final class Table {
    static int first = Rates.seed();
}
