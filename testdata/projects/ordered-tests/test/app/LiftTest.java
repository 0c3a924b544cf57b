package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LiftTest {
    private final Lift lift = new Lift();

    @Test
    @Order(3)
    void arrivesLoaded() {
        assertEquals(6, lift.floor);
        assertEquals(150, lift.load);
    }

    @Test
    @Order(2)
    void leavesTheGround() {
        lift.rise(6);
        assertNotEquals(0, lift.floor);
    }

    @Test
    @Order(1)
    void waitsWhilePeopleBoard() {
        lift.board(2);
        assertEquals(0, lift.floor);
    }
}
