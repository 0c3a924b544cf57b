package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Step6Test {
    @Test
    void findsNothingLarge() {
        assertTrue(Ledger.isAudited);
        assertTrue(Ledger.LARGE.isEmpty());
    }
}
