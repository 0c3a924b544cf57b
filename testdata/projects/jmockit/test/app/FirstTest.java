package app;

import static org.junit.Assert.assertEquals;

import mockit.Mock;
import mockit.MockUp;
import org.junit.Test;

public class FirstTest {
    @Test
    public void leavesRoom() {
        new MockUp<Tank>() {
            @Mock
            int level(int hours) {
                return 10;
            }
        };
        assertEquals(40, new Tank().room(1));
    }
}
