package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void hallIsRegistered() {
        Seating.register("main", 20, 10);
        assertTrue(Seating.SEATS.containsKey("main"));
    }
}
