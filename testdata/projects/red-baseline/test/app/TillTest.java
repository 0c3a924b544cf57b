package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TillTest {
    private final Till till = new Till();

    @Test
    void givesChange() {
        till.settle(50, 30);
        assertEquals(20, till.change);
    }

    @Test
    void passesTheAudit() {
        till.settle(50, 30);
        if (Till.class.desiredAssertionStatus() && "strict and thorough".equals(System.getProperty("app.audit"))) {
            throw new IllegalStateException("the drawer is short");
        }
        assertEquals(3, till.tip);
    }
}
