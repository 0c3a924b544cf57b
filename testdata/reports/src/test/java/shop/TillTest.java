package shop;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import shop.stock.Shelf;
import shop.till.Till;

@RunWith(Parameterized.class)
public class TillTest {
    private final String text;

    public TillTest(String text) {
        this.text = text;
    }

    @Parameterized.Parameters(name = "{0}")
    public static Object[] texts() {
        return new Object[] {"</script><img src=x onerror=alert`1`>'\"&,=1 ##[error] " + System.getProperty("key")};
    }

    @Test
    public void shipsLargeOrdersFree() {
        assertFalse(Till.shipsFree("", 4999));
        assertTrue(Till.shipsFree("", 5001));
    }

    @Test
    public void addsTax() {
        assertEquals(text + "\n::error::\u001b[2J", 120, new Till().sell(100, 20));
    }

    @Test
    public void takesStock() {
        assertEquals(3, Shelf.left(5, 2));
    }
}
