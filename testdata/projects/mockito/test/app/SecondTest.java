package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void staticMethodIsRealAgain() {
        assertEquals(200, Barometer.toPascal(2));
    }
}
