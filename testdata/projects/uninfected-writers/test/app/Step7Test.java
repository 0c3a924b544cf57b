package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Step7Test {
    @Test
    void charges() {
        Ledger ledger = new Ledger();
        ledger.charge(10);
        assertTrue(ledger.total >= 10);
    }
}
