package app;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import org.testng.annotations.AfterClass;
import org.testng.annotations.Test;

public class FerryTest {
    private final Ferry ferry = new Ferry();

    @Test
    public void takesCars() {
        ferry.load(10);
        assertTrue(ferry.metresUsed > 0);
    }

    @Test(dependsOnMethods = "takesCars")
    public void deckFills() {
        assertEquals(ferry.metresUsed, 50);
    }

    @AfterClass
    public void deckEmpties() {
        ferry.unload(10);
        assertEquals(ferry.metresUsed, 0);
    }
}
