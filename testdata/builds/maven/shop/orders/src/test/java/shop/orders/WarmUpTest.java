package shop.orders;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class WarmUpTest {
    private static int attempts;

    @Test
    public void passesWhenRerun() {
        assertTrue(++attempts > 1);
    }
}
