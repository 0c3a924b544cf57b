package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Test;

public class FirstTest {
    private static Store store;

    @BeforeClass
    public static void setUp() {
        assertEquals(8080, Server.start());
        store = Store.get();
    }

    @AfterClass
    public static void tearDown() {
        Registry.endSession(false);
    }

    @Test
    public void startsAgain() {
        assertTrue(Server.start() >= 0);
    }

    @Test
    public void refreshes() {
        store.refresh(4);
    }

    @Test
    public void loads() {
        assertEquals(1, Registry.load());
        Registry.configure(true);
    }
}
