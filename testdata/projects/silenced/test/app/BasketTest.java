package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class BasketTest {
    @Test
    public void holds() {
        assertTrue(Basket.capacity(4) > 0);
        assertEquals(2, Basket.larger(1, 2));
        assertEquals(0, Basket.pair(0));
    }
}
