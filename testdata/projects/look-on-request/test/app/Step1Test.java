package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step1Test {
    @Test
    void reads() {
        Meter meter = new Meter();
        meter.read(3);
        assertEquals(3, meter.last);
    }
}
