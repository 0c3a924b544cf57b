package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class SidesTest {
    private static void expectSlowly(int expected, int actual) throws InterruptedException {
        if (actual != expected) {
            Thread.sleep(1500);
        }
        assertEquals(expected, actual);
    }

    @Test
    public void counts() throws InterruptedException {
        expectSlowly(3, Sides.triangle());
        assertEquals(4, Sides.square());
        expectSlowly(5, Sides.pentagon());
        assertEquals(6, Sides.hexagon());
    }
}
