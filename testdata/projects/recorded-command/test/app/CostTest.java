package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CostTest {
    @Test
    public void costs() {
        assertEquals(3, Kettle.cost(2));
    }
}
