package app;

import java.security.Security;
import org.junit.Test;

public class FirstTest {
    @Test
    public void leaves() throws Exception {
        Security.setProperty("app.number", "" + 5 /* or 10 */);
    }
}
