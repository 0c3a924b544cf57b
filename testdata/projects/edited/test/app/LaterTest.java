package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class LaterTest {
    @Test
    public void cachedBundle() throws Exception {
        int value = Integer.parseInt(java.util.ResourceBundle.getBundle("app.limits").getString("value"));
        assertEquals(value < 10, Limits.forCachedBundle(value));
    }

    @Test
    public void initialiser() throws Exception {
        int value = Table.first;
        assertEquals(value < 10, Limits.forInitialiser(value));
    }

    @Test
    public void annotation() throws Exception {
        int value = Class.forName("app.Labelled").getAnnotation(Size.class).value();
        assertEquals(value < 10, Limits.forAnnotation(value));
    }
}
