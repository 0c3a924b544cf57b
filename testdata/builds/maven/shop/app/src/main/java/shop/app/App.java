package shop.app;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import shop.orders.Order;

@SpringBootApplication
public class App {
    @Bean
    Order standingOrder(@Value("${order.net}") int net) {
        return new Order(net + 1);
    }
}
