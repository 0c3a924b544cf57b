package app;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class Toggle3Test {
    @Test
    public void readsBoth() {
        assertTrue(String.valueOf(Toggle1Test.left).length() + String.valueOf(Toggle1Test.right).length() > 0);
    }
}
