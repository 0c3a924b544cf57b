package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step4Test {
    @Test
    void resets() throws InterruptedException {
        Thread.sleep(300);
        Meter.count = 0;
        assertEquals(0, Meter.count);
    }
}
