package kiosk;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class PurchaseTest {
    @Test
    void givesChange() {
        assertEquals(3, new Kiosk().change(5, 2));
    }
}
