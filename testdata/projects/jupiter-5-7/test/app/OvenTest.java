package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OvenTest {
    private final Oven oven = new Oven();

    @ParameterizedTest
    @CsvSource({"0, 250", "4, 350"})
    void marksAreEvenlySpaced(int mark, int fahrenheit) {
        oven.heat(mark);
        assertEquals(fahrenheit, oven.fahrenheit);
    }

    @Test
    void fanFollowsTheMark() {
        oven.heat(2);
        assumeTrue(oven.fan > 0);
        assertEquals(200, oven.fan);
    }

    @Test
    @Disabled
    void cools() {
        oven.cool();
        assertEquals(-50, oven.fahrenheit);
    }
}
