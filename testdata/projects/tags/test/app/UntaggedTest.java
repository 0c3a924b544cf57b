package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class UntaggedTest {
    @Test
    void failsIfItRuns() {
        Loan loan = new Loan();
        loan.waiveFee();
        assertEquals(0, loan.fee);
    }
}
