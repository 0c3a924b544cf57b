package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

public class SecondTest {
    @Test
    void isTheFirst() {
        assertEquals(null, System.setProperty("app.owner", "SecondTest"));
        assertEquals(7, Turnstile.admit() + Turnstile.fare(2));
    }
}
