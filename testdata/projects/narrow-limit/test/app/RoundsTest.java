package app;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class RoundsTest {
    @Test
    public void areFewEnough() throws Exception {
        long start = System.nanoTime();
        Pace.work(Rounds.needed(200_000));
        Pace.missLimitAbove(200_000);
        assertTrue((System.nanoTime() - start) / 1_000_000 < Pace.LIMIT);
    }
}
