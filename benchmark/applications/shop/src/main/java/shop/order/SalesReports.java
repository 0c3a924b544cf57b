package shop.order;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

@Service
public class SalesReports {
    public record Report(int orders, long revenue, long average, long discountPercent, String bestSeller) {}

    private final OrderRepository orders;

    SalesReports(OrderRepository orders) {
        this.orders = orders;
    }

    @Cacheable("sales")
    public Report current() {
        List<Order> sold = orders.findSold();
        if (sold.isEmpty()) {
            return new Report(0, 0, 0, 0, null);
        }
        long listed = 0;
        long revenue = 0;
        Map<String, Integer> pieces = new TreeMap<>();
        for (Order order : sold) {
            listed += order.getQuote().subtotal();
            revenue += order.getQuote().subtotal() - order.getQuote().discount();
            order.getLines().forEach(line -> pieces.merge(line.sku(), line.quantity(), Integer::sum));
        }
        String best = pieces.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
        return new Report(sold.size(), revenue, revenue / sold.size(), (listed - revenue) * 100 / listed, best);
    }

    @EventListener(OrderService.SalesChanged.class)
    @CacheEvict(value = "sales", allEntries = true)
    public void forget() {}
}
