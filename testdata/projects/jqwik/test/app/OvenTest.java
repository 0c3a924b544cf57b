package app;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

public class OvenTest {
    @Property(tries = 20)
    boolean takesLongerThanItWeighs(@ForAll @IntRange(min = 1, max = 30) int kilos) {
        return new Oven().minutesFor(kilos) > kilos;
    }
}
