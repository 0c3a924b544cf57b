package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SecondTest {
    static int shipped;

    @Test
    void applesAreShipped() {
        shipped = FirstTest.BARN.get("apples");
        assertTrue(shipped > 0);
    }
}
