package app;

import org.junit.Test;

public class FirstTest {
    @Test
    public void switchesTheTax() {
        Prices.tax = 1 - Prices.tax;
    }
}
