package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Step2Test {
    @Test
    void tidies() {
        Inbox.LARGE.clear();
        assertTrue(Inbox.LARGE.isEmpty());
    }
}
