package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.RepeatedTest;

class FirstTest extends FilledTank {
    @RepeatedTest(3)
    void drawingIsAllowed() {
        tank.draw(5);
        assertNotEquals(0, tank.drawn);
    }

    @AfterAll
    static void drawsAddUp() {
        assertEquals(15, tank.drawn);
    }
}
