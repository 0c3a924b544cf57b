package app;

import org.testng.annotations.Test;

public class BrokenTest {
    @Test
    public void isNotInTheSuite() {
        throw new AssertionError("the suite file leaves this out");
    }
}
