package app;

import static org.junit.Assert.assertEquals;

import java.io.StringReader;
import org.junit.Test;

public class OrderTest {
    private final Order order = Order.builder().customer("Ada").quantity(4).build();

    @Test
    public void largeOrdersAreCheaper() {
        assertEquals(7, order.getTax());
        assertEquals(12, order.total());
        order.setQuantity(20);
        assertEquals(40, order.total());
    }

    @Test
    public void renames() {
        order.rename("Grace ", "Dr ");
        assertEquals("Dr Grace", order.getCustomer());
    }

    @Test
    public void reads() {
        assertEquals('a', Order.firstOf(new StringReader("a")));
    }
}
