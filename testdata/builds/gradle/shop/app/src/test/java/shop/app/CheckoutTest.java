package shop.app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import shop.orders.Till;

class CheckoutTest {
    @Test
    void chargesForTwo() {
        assertEquals(10, new Till().forTwo(5));
    }
}
