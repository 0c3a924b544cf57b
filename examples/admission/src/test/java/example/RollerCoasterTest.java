package example;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** Covers every line and branch, yet would not notice {@code >} in place of {@code >=}. A test of 120 would. */
class RollerCoasterTest {
    private final RollerCoaster ride = new RollerCoaster();

    @Test
    void turnsAwayShortPeople() {
        assertFalse(ride.admits(119));
    }

    @Test
    void admitsTallPeople() {
        assertTrue(ride.admits(121));
    }
}
