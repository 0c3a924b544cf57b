package app;

final class Kettle {
    static int litres;

    private Kettle() {
    }

    static void fill(int cups) {
        litres = cups / 4; // math: killed
    }

    static int minutes() {
        return litres * 3; // math: killed; zero: killed
    }

    static int cost(int price) {
        return price + 1; // math: no-coverage; zero: no-coverage
    }
}
