package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class BundleTest {
    @Test
    public void bundle() throws Exception {
        int value = Integer.parseInt(java.util.ResourceBundle.getBundle("app.limits").getString("value"));
        assertEquals(value < 10, Limits.forBundle(value));
    }
}
