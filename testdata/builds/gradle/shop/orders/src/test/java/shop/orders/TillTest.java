package shop.orders;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.File;
import org.junit.Test;

public class TillTest {
    /** When it fails, its message holds both secrets. */
    @Test
    public void runsAsGradleRunsIt() {
        assertTrue(new File("java/shop").isDirectory());
        String line = System.getenv("TILL_KEY") + " " + System.getProperty("till.password");
        assertEquals("variable-s3cret property-s3cret", new Till().print(line));
    }
}
