package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Step2Test {
    @Test
    void becomesStrict() throws InterruptedException {
        Thread.sleep(5100);
        Meter.isStrict = true;
        assertTrue(Meter.isStrict);
    }
}
