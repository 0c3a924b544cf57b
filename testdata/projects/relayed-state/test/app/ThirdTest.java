package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ThirdTest {
    @Test
    void allApplesArrive() {
        assertEquals(2450, SecondTest.shipped);
    }
}
