package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SecondTest {
    private static final int COPIED_AREA = Paper.A5.area;

    @Test
    void valuesAreRight() {
        assertEquals(10, Triangles.TABLE[4]);
        assertEquals(31_080, COPIED_AREA);
        assertEquals(19_200, Shift.SHEETS);
    }
}
