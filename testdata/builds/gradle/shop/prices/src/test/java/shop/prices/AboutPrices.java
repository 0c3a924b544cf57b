package shop.prices;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Gradle has no naming rule for tests. */
class AboutPrices {
    @Test
    void addsTheTax() {
        assertEquals(12, new Prices().gross(10));
    }

    @Test
    void isFilteredOutThoughItWouldKill() {
        assertEquals(5, new Prices().halved(10));
    }

    @Test
    @Tag("broken")
    void hasAnExcludedTag() {
        fail();
    }
}
