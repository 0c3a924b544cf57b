package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class WaterwayTest {
    @Test
    public void boatsPassOneAfterAnother() {
        for (int boat = 0; boat < 2; boat++) {
            Canal.GATE.acquireUninterruptibly();
            new Canal().leave(1);
        }
        assertEquals(1, Canal.GATE.availablePermits());
    }

    @Test
    public void keeperRaisesTheBridge() {
        Bridge bridge = new Bridge();
        bridge.await(bridge::raise, false);
        assertTrue(bridge.raised);
    }
}
