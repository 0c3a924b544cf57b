package shop.prices;

public class Prices {
    public int gross(int net) {
        return net + 2;
    }

    public int doubled(int price) {
        return price * 2;
    }

    public int halved(int price) {
        return price / 2;
    }
}
