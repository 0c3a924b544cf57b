package shop.prices;

public final class Prices {
    private Prices() {
    }

    public static int gross(int net) {
        return net + 2;
    }

    public static int doubled(int price) {
        return price * 2;
    }

    public static int halved(int price) {
        return price / 2;
    }
}
