package shop.order;

import jakarta.persistence.Embeddable;

@Embeddable
public record OrderLine(String sku, int quantity, long price, int grams) {
    /** Every tenth piece is free. */
    public long amount() {
        return price * (quantity - quantity / 10);
    }
}
