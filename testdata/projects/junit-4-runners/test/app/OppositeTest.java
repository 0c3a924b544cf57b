package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;
import org.junit.experimental.categories.Category;

public class OppositeTest {
    @Test
    public void isNotNegative() {
        assertTrue(Dice.opposite(2) >= 0);
    }

    @Test
    @Category(Slow.class)
    public void addsUpToSeven() {
        assertEquals(5, Dice.opposite(2));
    }
}
