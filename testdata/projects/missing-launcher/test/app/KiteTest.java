package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class KiteTest {
    @Test
    void lineIsThreeTimesTheHeight() {
        assertEquals(90, new Kite(30).line);
    }
}
