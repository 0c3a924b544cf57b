package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class SecondTest {
    @Test
    public void hasTheTotal() {
        assertEquals(6, Store.get().total());
    }

    @Test
    public void isLoaded() {
        assertTrue(Registry.unchecked(2) >= 0);
        assertEquals(0, Registry.load());
    }

    @Test
    public void ignoresCase() {
        assertTrue(Registry.unchecked(2) >= 0);
        assertEquals(1, Registry.matches("AB"));
    }
}
