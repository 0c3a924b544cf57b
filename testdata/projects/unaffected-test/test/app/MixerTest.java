package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.MethodName.class)
class MixerTest {
    private final int capacity = Mixer.capacity(2);
    private final Mixer mixer = new Mixer();

    @Test
    void mixesForLong() {
        for (int i = 0; i < 2_000_000; i++) {
            mixer.mix(i);
        }
        assertEquals(2_000_000, mixer.rounds);
    }

    @Test
    void resets() {
        mixer.reset(4);
        assertEquals(3, mixer.rounds);
        assertEquals(2000, capacity);
    }
}
