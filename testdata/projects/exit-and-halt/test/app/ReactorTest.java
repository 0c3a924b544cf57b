package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ReactorTest {
    private final Reactor reactor = new Reactor();

    @Test
    public void keepsRunningWhenCool() {
        reactor.checkHeat(false);
        assertEquals(0, reactor.margin);
    }

    @Test
    public void hasAMarginAtLowPressure() {
        reactor.checkPressure(150);
        assertTrue(reactor.margin > 0);
    }

    @Test
    public void watchmanFinishesHisRound() throws InterruptedException {
        Thread watchman = new Thread(() -> reactor.watch(false));
        watchman.start();
        watchman.join();
        assertFalse(watchman.isAlive());
    }
}
