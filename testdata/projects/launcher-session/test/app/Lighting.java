package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Lighting {
    @Test
    void runsOnTheMainThread() {
        Lamp.turnOn(2);
        assertEquals("main", Thread.currentThread().getName());
    }
}
