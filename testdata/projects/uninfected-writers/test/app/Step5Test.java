package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step5Test {
    @Test
    void endsTheAudit() {
        assertEquals(7, Ledger.AUDITED.remove(0));
    }
}
