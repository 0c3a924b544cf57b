package app;

import static org.junit.Assert.assertEquals;

import java.security.Security;
import org.junit.Test;

public class ThirdTest {
    static int left;

    @Test
    public void library() throws Exception {
        int n = "10".equals(Security.getProperty("app.number")) ? 10 : 5;
        assertEquals(n >= 10, Limits.byLibrary(n));
    }

    @Test
    public void field() throws Exception {
        int n = left;
        assertEquals(n >= 10, Limits.byField(n));
    }
}
