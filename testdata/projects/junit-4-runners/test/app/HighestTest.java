package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class HighestTest {
    @Parameterized.Parameter(0)
    public int actual;
    @Parameterized.Parameter(1)
    public int expected;

    @Parameterized.Parameters(name = "{0} [is] ({1})")
    public static Object[][] rows() {
        return new Object[][] {{Dice.highest(0), 0}, {Dice.highest(3), 18}};
    }

    @Test
    public void isAllSixes() {
        assertEquals(expected, actual);
    }
}
