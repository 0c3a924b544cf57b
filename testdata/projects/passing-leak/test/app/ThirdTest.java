package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

public class ThirdTest {
    @Test
    void runs() {
        Signal.letPass(false);
        Signal.clear();
        assertEquals(false, Signal.red);
    }
}
