package shop.order;

import static shop.ShopException.Kind.CONFLICT;
import static shop.ShopException.Kind.DECLINED;
import static shop.ShopException.require;

import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import shop.ShopException;
import shop.ShopProperties;
import shop.catalog.Catalog;
import shop.catalog.Product;
import shop.customer.Customer;
import shop.customer.CustomerRepository;
import shop.order.Order.Status;
import shop.pricing.Pricing;
import shop.pricing.Shipping;

@Service
@Transactional
public class OrderService {
    public record SalesChanged() {}

    private static final int MOST_UNPAID = 3;

    private final OrderRepository orders;
    private final CustomerRepository customers;
    private final Catalog catalog;
    private final Pricing pricing;
    private final PaymentGateway payments;
    private final ApplicationEventPublisher events;
    private final Clock clock;
    private final int returnDays;

    OrderService(OrderRepository orders, CustomerRepository customers, Catalog catalog, Pricing pricing,
            PaymentGateway payments, ApplicationEventPublisher events, Clock clock, ShopProperties properties) {
        this.orders = orders;
        this.customers = customers;
        this.catalog = catalog;
        this.pricing = pricing;
        this.payments = payments;
        this.events = events;
        this.clock = clock;
        this.returnDays = properties.returnDays();
    }

    public Order find(long id) {
        return orders.findById(id).orElseThrow(() -> ShopException.notFound("order " + id));
    }

    public Order place(String email, Map<String, Integer> quantities, String coupon) {
        Customer customer = customers.findById(email).orElseThrow(() -> ShopException.notFound(email));
        long unpaid = orders.countByCustomerAndStatus(customer, Status.PLACED);
        require(unpaid < MOST_UNPAID, CONFLICT, "too many unpaid orders");
        List<OrderLine> lines = new ArrayList<>();
        new TreeMap<>(quantities).forEach((sku, quantity) -> {
            Product product = catalog.find(sku);
            product.reserve(quantity);
            lines.add(new OrderLine(sku, quantity, product.getPrice(), product.getGrams()));
        });
        return orders.save(new Order(customer, lines, pricing.quote(customer, lines, coupon)));
    }

    public Order pay(long id) {
        Order order = find(id);
        order.move(Status.PLACED, Status.PAID);
        require(payments.charge(order.getCustomer().getEmail(), order.getTotal()), DECLINED, "payment declined");
        order.getCustomer().earn(order.getTotal());
        events.publishEvent(new SalesChanged());
        return order;
    }

    public Order ship(long id) {
        Order order = find(id);
        int days = "NL".equals(order.getCustomer().getCountry()) ? 1 : 3;
        order.ship(Shipping.arrival(LocalDate.now(clock), days));
        return order;
    }

    public Order cancel(long id) {
        Order order = find(id);
        if (order.getStatus() == Status.PAID) {
            order.move(Status.PAID, Status.CANCELLED);
            refund(order, order.getTotal());
        } else {
            order.move(Status.PLACED, Status.CANCELLED);
        }
        putBack(order);
        return order;
    }

    public Order takeBack(long id) {
        Order order = find(id);
        order.move(Status.SHIPPED, Status.RETURNED);
        require(!LocalDate.now(clock).isAfter(order.getArrival().plusDays(returnDays)), CONFLICT, "too late");
        refund(order, order.getTotal() - order.getQuote().shipping());
        putBack(order);
        return order;
    }

    private void refund(Order order, long amount) {
        payments.charge(order.getCustomer().getEmail(), -amount);
        order.getCustomer().forfeit(amount);
        events.publishEvent(new SalesChanged());
    }

    private void putBack(Order order) {
        order.getLines().forEach(line -> catalog.restock(line.sku(), line.quantity()));
    }
}
