package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

public class SecondTest {
    @Test
    void runs() {
        assertEquals(false, Signal.red);
    }
}
