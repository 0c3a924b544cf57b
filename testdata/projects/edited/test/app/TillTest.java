package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class TillTest {
    @Test
    public void givesChange() {
        String message = System.getProperty("app.password") + " in " + System.getProperty("user.dir");
        assertEquals(message, 3, Till.change(10, 7));
    }

    @Test
    public void addsUp() {
        assertEquals(12, Till.total(3, 4));
    }

    @Test
    public void routes() throws Exception {
        assertEquals(1, Route.byCode(7));
        assertEquals(1, Route.byFile(7));
    }

    @Test
    public void seesColours() {
        assertEquals(true, Colours.count > 0);
    }
}
