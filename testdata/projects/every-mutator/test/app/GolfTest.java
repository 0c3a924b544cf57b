package app;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class GolfTest {
    @Test
    void birdieIsOneUnder() {
        assertEquals(-1, Golf.toPar(3, 4));
    }

    @Test
    void penaltyIsTwoStrokes() {
        assertEquals(6, Golf.withPenalty(4));
    }

    @Test
    void lowTotalsMakeTheCut() {
        assertTrue(Golf.makesCut(140));
        assertFalse(Golf.makesCut(150));
    }

    @Test
    void lowestTotalLeads() {
        assertArrayEquals(new int[] {68, 71}, Golf.ranked(71, 68));
    }

    @Test
    void everyoneIsCheered() {
        assertNotNull(Golf.cheer("Ann"));
    }
}
