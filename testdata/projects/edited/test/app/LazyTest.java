package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class LazyTest {
    @Test
    public void lazy() throws Exception {
        int value = Cache.get();
        assertEquals(value < 10, Limits.forLazy(value));
    }
}
