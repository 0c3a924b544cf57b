package shop;

import java.util.List;
import java.util.Map;
import shop.catalog.Product;
import shop.customer.Customer;
import shop.order.Order;
import shop.order.OrderLine;
import shop.pricing.Quote;

public final class Fixtures {
    public static final ShopProperties PROPERTIES =
            new ShopProperties("key", 10_000, 500, 14, Map.of("NL", 21), List.of("TEN:10", "BIG:25:20000"));

    private Fixtures() {}

    public static Product pan(int stock) {
        Product pan = new Product("PAN-1", "Pan", 2000, 600);
        pan.restock(stock);
        return pan;
    }

    public static Customer customer(int points) {
        Customer customer = new Customer("eve@example.com", "NL");
        customer.earn(points * 100L);
        return customer;
    }

    public static Order order(Customer customer) {
        return new Order(customer, List.of(new OrderLine("PAN-1", 2, 2000, 600)), new Quote(4000, 0, 500, 945));
    }
}
