package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step1Test {
    @Test
    void notesAndStartsTheAudit() {
        Ledger ledger = new Ledger();
        ledger.note(10);
        assertEquals(10, ledger.total);
        Ledger.isAudited = true;
    }
}
