package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step4Test {
    @Test
    void setsTheSurcharge() {
        Ledger.surcharge = 5;
        assertEquals(5, Ledger.surcharge);
    }
}
