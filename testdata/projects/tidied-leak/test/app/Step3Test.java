package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Step3Test {
    @Test
    void startsEmpty() {
        assertTrue(Inbox.isOpen);
        assertTrue(Inbox.LARGE.isEmpty());
        Inbox inbox = new Inbox();
        inbox.accept(10);
        assertEquals(10, inbox.last);
    }
}
