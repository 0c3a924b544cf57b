package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.Test;

class SquareTest {
    @Test
    void equalSquareFindsThePiece() {
        assertEquals("king", Square.OPENING.get(new Square(4, 1)));
    }

    @Test
    void squaresDiffer() {
        assertNotEquals(new Square(4, 1), new Square(1, 4));
    }
}
