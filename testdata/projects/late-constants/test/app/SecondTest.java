package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.BeforeClass;
import org.junit.Test;

public class SecondTest {
    private static Tariff tariff;

    @BeforeClass
    public static void setUp() {
        tariff = new Tariff();
    }

    @Test
    public void prices() {
        assertEquals(12, tariff.price(2));
    }

    @Test
    public void charges() {
        assertEquals(4, tariff.fee());
    }

    @Test
    public void hasAVersion() {
        assertTrue(tariff.version() >= 0);
    }
}
