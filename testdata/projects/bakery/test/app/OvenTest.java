package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;

import org.junit.Test;

public class OvenTest {
    @Test
    public void warmsAndCools() {
        Oven oven = new Oven();
        oven.warm(200);
        assertEquals(200, oven.degrees);
        oven.cool(50);
        assertEquals(150, oven.degrees);
    }

    /** The first to use the constant, so the only test in the suite that is seen to make it. */
    @Test
    public void hasTrays() {
        assertNotNull(Trays.USUAL);
    }
}
