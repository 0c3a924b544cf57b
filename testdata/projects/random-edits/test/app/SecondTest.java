package app;

import org.junit.Test;

public class SecondTest {
    @Test
    public void leaves() throws Exception {
        ThirdTest.left = 5 /* or 10 */;
    }
}
