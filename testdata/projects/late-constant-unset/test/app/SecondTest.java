package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class SecondTest {
    @Test
    public void addsTheTax() {
        int sum = Prices.bread(5) + Prices.milk(5) + Prices.tea(5) + Prices.rice(5) + Prices.salt(5) + Prices.jam(5);
        assertEquals(6 * (5 + Prices.tax), sum);
    }
}
