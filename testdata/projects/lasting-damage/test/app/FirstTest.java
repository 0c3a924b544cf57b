package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void sectionsLeaveNothingOpen() {
        Fonts.addStyle();
        new Outline().section("Scope");
        assertEquals(0, Outline.depth);
        assertTrue(Outline.OPEN.isEmpty());
    }
}
