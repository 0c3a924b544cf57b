package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void capitalsHaveNoDot() {
        assertEquals("EXIT", "exit".toUpperCase());
    }
}
