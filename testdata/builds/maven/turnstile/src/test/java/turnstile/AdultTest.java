package turnstile;

import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class AdultTest {
    @Test
    public void isAdmittedInAJvmOfItsOwn() {
        assertNull(System.setProperty("used", "yes"));
        assertTrue(new Turnstile().admits(30));
    }
}
