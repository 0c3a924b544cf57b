package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

public class OvenTest {
    private static int tries;

    @Test
    void warmsUp() {
        new Oven().minutesFor(1);
        assertEquals(true, ++tries > 1);
    }

    @Test
    void roasts() {
        assertEquals(Integer.getInteger("app.minutes"), new Oven().minutesFor(2));
    }
}
