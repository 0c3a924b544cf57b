package shop.orders;

import lombok.Value;
import shop.prices.Prices;

@Value
public class Order {
    int net;

    public int total() {
        return Prices.gross(net);
    }

    public int forTwo() {
        return Prices.doubled(net);
    }

    public String receipt(String secret) {
        return secret;
    }
}
