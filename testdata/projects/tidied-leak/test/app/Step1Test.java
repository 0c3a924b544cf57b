package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step1Test {
    @Test
    void acceptsAndOpens() {
        Inbox inbox = new Inbox();
        inbox.accept(10);
        assertEquals(10, inbox.last);
        Inbox.isOpen = true;
    }
}
