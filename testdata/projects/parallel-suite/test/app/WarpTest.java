package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.RepeatedTest;

class WarpTest {
    @RepeatedTest(3)
    void setsTwelveThreadsACentimetre() throws InterruptedException {
        Loom loom = new Loom();
        loom.warp(50);
        Thread.sleep(40);
        assertEquals(600, loom.threads);
    }
}
