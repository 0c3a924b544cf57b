package app;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class Step1Test {
    @Test
    void prepares() {
        assertDoesNotThrow(() -> new Server().prepare(false));
    }
}
