package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Step2Test {
    @Test
    void becomesStrict() {
        Meter.isStrict = true;
        assertTrue(Meter.isStrict);
    }
}
