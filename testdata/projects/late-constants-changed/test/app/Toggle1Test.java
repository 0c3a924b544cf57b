package app;

import org.junit.Test;

public class Toggle1Test {
    static boolean left;
    static boolean right;

    @Test
    public void togglesOne() {
        left = !left;
    }
}
