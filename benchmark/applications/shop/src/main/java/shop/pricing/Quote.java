package shop.pricing;

import jakarta.persistence.Embeddable;

@Embeddable
public record Quote(long subtotal, long discount, long shipping, long tax) {
    public long total() {
        return subtotal - discount + shipping + tax;
    }
}
