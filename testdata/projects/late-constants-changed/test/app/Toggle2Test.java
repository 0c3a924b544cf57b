package app;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Each run gives one field its usual value, and takes it from the other. */
public class Toggle2Test {
    @Test
    public void togglesBoth() {
        Toggle1Test.left = !Toggle1Test.left;
        Toggle1Test.right = !Toggle1Test.right;
        assertTrue(Registry.unchecked(2) >= 0);
    }
}
