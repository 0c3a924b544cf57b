package shop.orders;

import shop.prices.Prices;

public class Till {
    public int forTwo(int net) {
        return new Prices().doubled(net);
    }

    public String print(String line) {
        return line;
    }
}
