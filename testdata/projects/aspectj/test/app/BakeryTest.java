package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class BakeryTest {
    @Test
    public void sales() {
        Takings.cents = 0;
        assertEquals(100, new Bakery().price(400));
        assertEquals(900, new Bakery().price(3000));
        assertEquals(1000, Takings.cents);
    }
}
