package app;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.Parameters;
import org.testng.annotations.Test;

public class OvenTest {
    @Test
    @Parameters("minutes")
    public void roasts(int minutes) {
        assertEquals(new Oven().minutesFor(2), minutes);
    }
}
