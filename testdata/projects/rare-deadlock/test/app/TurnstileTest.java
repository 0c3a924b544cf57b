package app;

import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;

class TurnstileTest {
    @Test
    void letsTwoPass() throws InterruptedException {
        Turnstile turnstile = new Turnstile();
        Turnstile second = ThreadLocalRandom.current().nextInt(3) == 0 ? turnstile : new Turnstile();
        turnstile.pass();
        Thread other = new Thread(second::pass);
        other.setDaemon(true);
        other.start();
        other.join();
    }
}
