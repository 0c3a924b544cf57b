package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class SettingTest {
    @Test
    public void library() throws Exception {
        int value = (Integer) Class.forName("lib.Sample").getMethod("value").invoke(null);
        assertEquals(value < 10, Limits.forLibrary(value));
    }

    @Test
    public void property() throws Exception {
        int value = Integer.getInteger("app.value", 5);
        assertEquals(value < 10, Limits.forProperty(value));
    }

    @Test
    public void plugin() throws Exception {
        int value = Samples.exists("app.Plugin") ? 10 : 5;
        assertEquals(value < 10, Limits.forPlugin(value));
    }
}
