package shop.prices;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PricesCheck {
    /** Not static, so it needs the configuration parameter. */
    @BeforeAll
    void runsAsSurefireRunsIt() {
        assertEquals("shop.prices", getClass().getModule().getName());
        assertEquals("corner shop", System.getProperty("shop.name"));
    }

    @Test
    void addsTheTax() {
        assertEquals(12, Prices.gross(10));
    }

    @Test
    @Tag("broken")
    void isExcluded() {
        fail();
    }
}
