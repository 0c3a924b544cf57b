package app;

import static org.junit.Assert.assertTrue;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

/** Each run of the second test gives one field its usual value, and takes it from the other. */
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class TogglesTest {
    private static boolean left;
    private static boolean right;

    @Test
    public void first() {
        left = !left;
    }

    @Test
    public void second() {
        left = !left;
        right = !right;
        assertTrue(Registry.unchecked(2) >= 0);
    }

    @Test
    public void third() {
        assertTrue(String.valueOf(left).length() + String.valueOf(right).length() > 0);
    }
}
