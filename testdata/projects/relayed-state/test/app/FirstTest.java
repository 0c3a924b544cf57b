package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FirstTest {
    static final Map<String, Integer> BARN = new HashMap<>();

    @Test
    void applesAreStored() {
        BARN.putIfAbsent("apples", new Harvest(70).kilos);
        assertEquals(1, BARN.size());
    }
}
