package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class AheadTest {
    /** Later tests find these classes loaded, and their state built. */
    @Test
    public void warmsUp() throws Exception {
        assertEquals(true, Table.first > 0);
        assertEquals(true, Cache.get() > 0);
        assertEquals("Labelled", Class.forName("app.Labelled").getSimpleName());
    }
}
