package app;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void runs() {
        assertDoesNotThrow(() -> Job.run(2));
    }
}
