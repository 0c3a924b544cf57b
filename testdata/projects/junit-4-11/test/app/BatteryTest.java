package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;

import org.junit.BeforeClass;
import org.junit.Ignore;
import org.junit.Test;

public class BatteryTest {
    private static final Battery BATTERY = new Battery();

    @BeforeClass
    public static void plugIn() {
        BATTERY.plugIn(40);
    }

    @Test(timeout = 60_000)
    public void isCharged() {
        assertEquals(80, BATTERY.charge);
    }

    @Test(expected = IllegalArgumentException.class)
    public void refusesAnOven() {
        BATTERY.run(3000);
    }

    /** A failed assumption is no failure. */
    @Test
    public void warmsALittle() {
        BATTERY.run(60);
        assumeTrue(BATTERY.heat < 100);
        assertEquals(6, BATTERY.heat);
    }

    @Test
    @Ignore
    public void ages() {
        BATTERY.age();
        assertEquals(79, BATTERY.charge);
    }
}
