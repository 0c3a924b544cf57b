package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.experimental.categories.Category;

@Category(Slow.class)
public class PairsTest {
    @Test
    public void fourDiceAreTwoPairs() {
        assertEquals(2, Dice.pairs(4));
    }
}
