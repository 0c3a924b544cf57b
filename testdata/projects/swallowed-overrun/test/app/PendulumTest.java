package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PendulumTest {
    @Test
    public void comesToRest() {
        Pendulum pendulum = new Pendulum();
        pendulum.stop();
        assertEquals(0, pendulum.swing);
    }
}
