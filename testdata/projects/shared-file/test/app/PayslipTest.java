package app;

import static org.junit.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.Test;

public class PayslipTest {
    @Test
    public void isComputedUnderTheLock() throws Exception {
        Path lock = Files.createFile(Paths.get("payroll.lock"));
        try {
            Payslip slip = new Payslip();
            slip.compute(40);
            Thread.sleep(80);
            assertEquals(800, slip.gross);
        } finally {
            Files.delete(lock);
        }
    }
}
