package app;

import static org.junit.Assert.assertEquals;

import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

public class FirstTest {
    @Rule
    public final Timeout limit = Timeout.millis(Pace.LIMIT);

    @Test
    public void countsApples() throws Exception {
        Pace.work(200_000);
        Pace.missLimitAbove(0);
        assertEquals(3, Stock.apples());
    }
}
