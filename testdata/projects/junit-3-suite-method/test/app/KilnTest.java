package app;

import junit.extensions.TestSetup;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;

public class KilnTest extends TestCase {
    private static Kiln kiln;

    public static Test suite() {
        return new TestSetup(new TestSuite(KilnTest.class)) {
            @Override
            protected void setUp() {
                kiln = new Kiln();
                kiln.fire(6);
            }

            @Override
            protected void tearDown() {
                kiln = null;
            }
        };
    }

    public void testIsWarm() {
        assertTrue(kiln.degrees >= 0);
    }

    public void testReachesNineHundred() {
        assertEquals(900, kiln.degrees);
    }
}
