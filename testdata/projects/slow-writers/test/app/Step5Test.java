package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step5Test {
    @Test
    void endsTheAudit() throws InterruptedException {
        Thread.sleep(1800);
        assertEquals(7, Ledger.AUDITED.remove(0));
    }
}
