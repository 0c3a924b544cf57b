package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("unit")
class LoanTest {
    private final Loan loan = new Loan();

    @Test
    void interestIsFivePercent() {
        loan.take(1000);
        assertEquals(50, loan.interest);
    }

    @Test
    @Tag("slow")
    void feeIsOnePercent() {
        loan.take(1000);
        assertEquals(10, loan.fee);
    }
}
