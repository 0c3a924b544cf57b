package turnstile;

import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class AdultTest {
    private static int attempts;

    @Test
    public void passesWhenRerun() {
        assertTrue(++attempts > 1);
    }

    @Test
    public void isAdmittedInAJvmOfItsOwn() {
        assertNull(System.setProperty("used", "yes"));
        assertTrue(new Turnstile().admits(30));
    }
}
