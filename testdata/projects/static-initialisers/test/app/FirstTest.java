package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void everythingInitialises() {
        assertEquals(5, Triangles.TABLE.length);
        assertEquals(2, Paper.values().length);
        assertTrue(Shift.SHEETS >= 0);
    }
}
