package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class SecondTest {
    @Test
    public void fills() {
        assertEquals(8, new Tank().level(4));
    }
}
