package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

public class FirstTest {
    @Test
    void isTheFirst() {
        assertEquals(null, System.setProperty("app.owner", "FirstTest"));
        assertEquals(1, Turnstile.admit());
    }
}
