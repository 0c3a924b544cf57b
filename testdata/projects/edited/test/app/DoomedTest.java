package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class DoomedTest {
    @Test
    public void deletedTest() throws Exception {
        int value = 10;
        assertEquals(value < 10, Limits.forDeletedTest(value));
    }

    @Test
    public void initialisesTheColours() {
        assertEquals(2, Colours.count);
    }
}
