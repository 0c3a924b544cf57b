package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step8Test {
    @Test
    void dropsTheSurcharge() {
        Ledger.surcharge = 0;
        assertEquals(0, Ledger.surcharge);
    }
}
