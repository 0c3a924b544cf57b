package app;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.Test;

public class SecondTest {
    @Test(timeOut = Pace.LIMIT)
    public void loads() throws Exception {
        Pace.work(200_000);
        Pace.missLimitAbove(0);
    }

    /** Under probes it does not run at all. */
    @Test(dependsOnMethods = "loads")
    public void countsPears() {
        assertEquals(Stock.pears(), 4);
    }
}
