package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CodeTest {
    @Test
    public void callee() throws Exception {
        int value = Rates.base();
        assertEquals(value < 10, Limits.forCallee(value));
    }

    @Test
    public void helper() throws Exception {
        int value = Samples.value();
        assertEquals(value < 10, Limits.forHelper(value));
    }

    @Test
    public void override() throws Exception {
        int value = new Crate().size();
        assertEquals(value < 10, Limits.forOverride(value));
    }

    @Test
    public void surrogate() throws Exception {
        int value = "\ud805".charAt(0) - 0xd800;
        assertEquals(value < 10, Limits.forSurrogate(value));
    }
}
