package app;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.Test;

class FirstTest {
    static final Stamper STAMPER = new Stamper();

    static {
        Thread thread = new Thread(STAMPER);
        thread.setDaemon(true);
        thread.start();
    }

    @Test
    void stamperAnswers() throws InterruptedException {
        STAMPER.in.add(1);
        assertNotEquals(1, STAMPER.out.take());
    }
}
