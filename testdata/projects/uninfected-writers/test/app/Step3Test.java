package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Step3Test {
    @Test
    void tidies() {
        Ledger.LARGE.clear();
        assertTrue(Ledger.LARGE.isEmpty());
    }
}
