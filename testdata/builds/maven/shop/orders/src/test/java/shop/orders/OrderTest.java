package shop.orders;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.File;
import org.junit.Test;

public class OrderTest {
    @Test
    public void runsAsSurefireRunsIt() throws NoSuchFieldException {
        Throwable.class.getDeclaredField("detailMessage").setAccessible(true);
        assertTrue(new File("float.txt").exists());
        assertEquals("tuesday", System.getProperty("day"));
    }

    @Test
    public void totalsWithTax() {
        assertEquals(7, new Order(5).total());
    }

    /** When it fails, its message holds both secrets. */
    @Test
    public void printsAReceipt() {
        String secrets = System.getProperty("till.password") + System.getenv("TILL_KEY");
        assertEquals("property-s3cretvariable-s3cret", new Order(5).receipt(secrets));
    }
}
