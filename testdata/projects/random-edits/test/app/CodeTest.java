package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CodeTest {
    @Test
    public void callee() throws Exception {
        int n = Rates.usual();
        assertEquals(n >= 10, Limits.byCallee(n));
    }

    @Test
    public void initialiser() throws Exception {
        int n = Table.SIZES[0];
        assertEquals(n >= 10, Limits.byInitialiser(n));
    }

    @Test
    public void rate() throws Exception {
        assertEquals(true, Rates.isHigh(10));
    }
}
