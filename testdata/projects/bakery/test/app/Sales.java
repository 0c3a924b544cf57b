package app;

import static org.junit.Assert.assertEquals;

final class Sales {
    static void check(int rolls, int sum) {
        Till till = new Till();
        till.sell(rolls);
        assertEquals(sum, till.sum);
    }
}
