package app;

import org.junit.Test;

public class Filling {
    @Test
    public void fills() {
        Kettle.fill(Integer.getInteger("cups") + Integer.parseInt(System.getenv("MORE_CUPS")));
    }
}
