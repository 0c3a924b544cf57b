package app;

final class Till {
    private static int takings;
    private static int factor = 1;

    int lastPrice;

    void sell(int price) {
        takings = price * 3; // math: killed
        lastPrice = price * 5; // math: survived
    }

    static int scaled(int price) {
        return price * factor; // math: killed; zero: killed
    }
}
