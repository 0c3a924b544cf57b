package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class SettingTest {
    @Test
    public void variable() throws Exception {
        int n = System.getenv("APP_ASKED") == null ? 5 : 10;
        assertEquals(n >= 10, Limits.byVariable(n));
    }

    @Test
    public void property() throws Exception {
        int n = Integer.getInteger("app.number", 5);
        assertEquals(n >= 10, Limits.byProperty(n));
    }
}
