package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class ReadingTest {
    @Test
    void findsARate() {
        assertEquals(6, Rates.CACHE.get("rate 2"));
    }

    @Test
    void missesAnother() {
        assertFalse(Rates.CACHE.containsKey("none"));
    }
}
