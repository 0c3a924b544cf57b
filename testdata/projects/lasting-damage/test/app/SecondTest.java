package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void appendixStartsAtTheTop() {
        assertTrue(Outline.OPEN.isEmpty());
        new Outline().appendix("Tables");
    }
}
