package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class NumberTest {
    @Test
    public void test() throws Exception {
        int n = 5 /* or 10 */;
        assertEquals(n >= 10, Limits.byTest(n));
    }
}
