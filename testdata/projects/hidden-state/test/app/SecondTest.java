package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SecondTest {
    /** Passes alone too, so nothing in an unmutated run shows that it reads what FirstTest left. */
    @Test
    void everyHallHoldsACrowd() {
        assertTrue(Seating.SEATS.values().stream().allMatch(seats -> seats >= 100));
    }
}
