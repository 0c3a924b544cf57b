package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LadderTest {
    @Test
    void hasARungEveryThirtyCentimetres() {
        assertEquals(8, new Ladder(240).rungs);
    }
}
