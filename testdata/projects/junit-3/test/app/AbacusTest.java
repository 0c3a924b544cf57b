package app;

import junit.framework.TestCase;

public class AbacusTest extends TestCase {
    private final Abacus abacus = new Abacus();

    @Override
    protected void setUp() {
        abacus.slide(3);
    }

    public void testThreeTensAreThirty() {
        assertEquals(30, abacus.value);
    }
}
