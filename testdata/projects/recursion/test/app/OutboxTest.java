package app;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class OutboxTest {
    private final Outbox outbox = new Outbox();

    @Test
    public void sendingEmptiesIt() {
        outbox.send();
        assertTrue(outbox.letters.isEmpty());
    }

    @Test
    public void discardingEmptiesIt() {
        outbox.discard();
        assertTrue(outbox.letters.isEmpty());
    }
}
