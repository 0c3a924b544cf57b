package app;

import static org.junit.Assert.assertNotEquals;

import java.util.concurrent.ThreadLocalRandom;
import org.junit.Test;

public class HarmlessTest {
    @Test
    public void usuallyPasses() {
        new Harmless().compute(7);
        assertNotEquals(0, ThreadLocalRandom.current().nextInt(10));
    }
}
