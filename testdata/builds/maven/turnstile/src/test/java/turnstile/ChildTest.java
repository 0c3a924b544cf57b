package turnstile;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;

import org.junit.Test;

public class ChildTest {
    @Test
    public void runsOnTheToolchain() {
        assertEquals("marked", System.getProperty("toolchain"));
        assertEquals("a,b", System.getProperty("gate"));
    }

    @Test
    public void isRefusedInAJvmOfItsOwn() {
        assertNull(System.setProperty("used", "yes"));
        assertFalse(new Turnstile().admits(3));
    }
}
