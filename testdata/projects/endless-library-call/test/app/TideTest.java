package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class TideTest {
    @Test
    public void findsTheThirdSecond() {
        Tide tide = new Tide();
        tide.sample(5_000_000_000L);
        assertEquals(1, tide.samples);
    }
}
