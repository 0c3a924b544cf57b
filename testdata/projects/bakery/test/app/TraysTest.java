package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class TraysTest {
    @Test
    public void holdsTwoDozen() {
        assertEquals(24, Trays.USUAL.rolls);
    }
}
