package app;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class Step2Test {
    @Test
    void starts() {
        assertDoesNotThrow(() -> new Server().start(false));
    }
}
