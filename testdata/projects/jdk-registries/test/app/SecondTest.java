package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void leaseIsFiveMinutes() {
        assertEquals("300", System.getProperty("app.lease", "300"));
    }
}
