package shop.app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import shop.orders.Order;

@SpringBootTest
class AppTests {
    @Autowired
    private Order order;

    @Test
    void ordersForTwo() {
        assertEquals(10, order.forTwo());
    }
}
