package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class YoyoTest {
    private final Yoyo yoyo = new Yoyo();

    @Test
    public void settlesAtTheBottom() {
        yoyo.settle();
        assertEquals(1, yoyo.height);
    }

    @Test
    public void isCaughtInTheEnd() {
        while (!yoyo.caught) {
            yoyo.reach();
        }
        assertEquals(81, yoyo.height);
    }
}
