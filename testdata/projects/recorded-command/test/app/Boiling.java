package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class Boiling {
    @Test
    public void boils() {
        assertEquals(6, Kettle.minutes());
    }
}
