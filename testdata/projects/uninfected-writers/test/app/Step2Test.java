package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step2Test {
    @Test
    void pays() {
        Ledger ledger = new Ledger();
        ledger.pay(7);
        assertEquals(7, ledger.total);
    }
}
