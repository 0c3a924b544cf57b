package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

public class FirstTest {
    @Test
    void runs() {
        Signal.letPass(false);
        assertEquals(Signal.class.getName(), "app.Signal");
    }
}
