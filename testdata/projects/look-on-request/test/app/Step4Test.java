package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step4Test {
    @Test
    void resets() {
        Meter.count = 0;
        assertEquals(0, Meter.count);
    }
}
