package app;

import static org.junit.Assert.assertEquals;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class PricesTest {
    @Test
    public void first() {
        Prices.tax = 1 - Prices.tax;
    }

    @Test
    public void second() {
        int sum = Prices.bread(5) + Prices.milk(5) + Prices.tea(5) + Prices.rice(5) + Prices.salt(5) + Prices.jam(5);
        assertEquals(6 * (5 + Prices.tax), sum);
    }
}
