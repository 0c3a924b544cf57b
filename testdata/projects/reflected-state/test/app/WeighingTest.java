package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class WeighingTest {
    @Test
    void scales() {
        assertEquals(8, Till.scaled(4));
    }
}
