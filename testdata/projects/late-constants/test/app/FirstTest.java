package app;

import org.junit.Test;

public class FirstTest {
    @Test
    public void loads() {
        Tariff.load(3);
    }
}
