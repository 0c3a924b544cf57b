package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class ReadingTest {
    @Test
    void findsARate() throws InterruptedException {
        assertEquals(6, Rates.CACHE.get("rate 2"));
        Thread.sleep(2600);
    }

    @Test
    void missesAnother() throws InterruptedException {
        Thread.sleep(2600);
        assertFalse(Rates.CACHE.containsKey("none"));
    }
}
