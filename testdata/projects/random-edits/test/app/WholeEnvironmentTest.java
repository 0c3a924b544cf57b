package app;

import static org.junit.Assert.assertEquals;

import java.util.HashMap;
import org.junit.Test;

public class WholeEnvironmentTest {
    @Test
    public void copy() throws Exception {
        int n = new HashMap<>(System.getenv()).containsKey("APP_COPIED") ? 10 : 5;
        assertEquals(n >= 10, Limits.byCopy(n));
    }
}
