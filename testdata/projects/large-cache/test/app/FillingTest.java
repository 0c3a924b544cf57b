package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FillingTest {
    @Test
    void remembersEveryName() {
        Rates rates = new Rates();
        for (int rate = 0; rate < 3000; rate++) {
            rates.remember("rate " + rate, rate);
        }
        assertEquals(3000, Rates.CACHE.size());
    }
}
