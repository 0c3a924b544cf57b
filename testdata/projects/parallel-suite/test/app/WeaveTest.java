package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.RepeatedTest;

class WeaveTest {
    @RepeatedTest(3)
    void beatsNineRowsACentimetre() throws InterruptedException {
        Thread.sleep(20);
        Loom loom = new Loom();
        loom.weave(20);
        assertEquals(180, loom.rows);
    }
}
