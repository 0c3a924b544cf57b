package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class RulesTest {
    @Test
    public void age0() {
        assertFalse(Rules.isOldEnough(0));
    }

    @Test
    public void age13() {
        assertFalse(Rules.isOldEnough(13));
    }

    @Test
    public void age14() {
        assertFalse(Rules.isOldEnough(14));
    }

    @Test
    public void age15() {
        assertTrue(Rules.isOldEnough(15));
    }

    @Test
    public void length119() {
        assertFalse(Rules.isTallEnough(119));
    }

    @Test
    public void length120() {
        assertTrue(Rules.isTallEnough(120));
    }

    @Test
    public void length121() {
        assertTrue(Rules.isTallEnough(121));
    }

    @Test
    public void add() {
        assertEquals(5, Rules.add(2, 3));
    }

    @Test
    public void greet() {
        Rules.greet("Ann");
    }

    @Test
    public void next1Hangs() {
        int n = 0;
        while (n != 3) {
            n = Rules.next(n);
        }
    }

    @Test
    public void next2Exits() {
        if (Rules.next(1) != 2) {
            System.exit(1);
        }
    }

    @Test
    public void next3Passes() {
        assertTrue(Rules.next(0) != 0);
    }

    @Test
    public void next4Fails() {
        assertEquals(8, Rules.next(7));
    }
}
