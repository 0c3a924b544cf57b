package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TillTest {
    @Test
    void givesChange() {
        assertEquals(1, Till.change(3, 2));
    }
}
