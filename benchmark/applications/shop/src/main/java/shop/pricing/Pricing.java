package shop.pricing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Service;
import shop.ShopProperties;
import shop.customer.Customer;
import shop.order.OrderLine;

@Service
public class Pricing {
    private static final int MOST_PERCENT_OFF = 30;

    private final Coupons coupons;
    private final Shipping shipping;
    private final Map<String, Integer> taxPerMille = new HashMap<>();

    public Pricing(Coupons coupons, Shipping shipping, ShopProperties properties) {
        this.coupons = coupons;
        this.shipping = shipping;
        properties.taxPercent().forEach((country, percent) -> taxPerMille.put(country, percent * 10));
    }

    public Quote quote(Customer customer, List<OrderLine> lines, String coupon) {
        long subtotal = 0;
        int grams = 0;
        for (OrderLine line : lines) {
            subtotal += line.amount();
            grams += line.grams() * line.quantity();
        }
        int percent = Math.min(MOST_PERCENT_OFF, loyaltyPercent(customer) + coupons.percentOff(coupon, subtotal));
        long discount = subtotal * percent / 100;
        long net = subtotal - discount;
        long delivery = shipping.cost(customer.getCountry(), net, grams);
        long tax = ((net + delivery) * taxPerMille.getOrDefault(customer.getCountry(), 0) + 500) / 1000;
        return new Quote(subtotal, discount, delivery, tax);
    }

    private static int loyaltyPercent(Customer customer) {
        return switch (customer.getTier()) {
            case GOLD -> 10;
            case SILVER -> 5;
            case BASIC -> 0;
        };
    }
}
