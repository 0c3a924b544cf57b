package rooms;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SlotTest {
    @Test
    void slotsThatShareAnHourOverlap() {
        assertTrue(new Slot(9, 11).overlaps(new Slot(10, 12)));
    }

    @Test
    void adjacentSlotsDoNotOverlap() {
        assertFalse(new Slot(9, 11).overlaps(new Slot(11, 12)));
    }
}
