package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;

class TillTest {
    static Field field(String name) throws NoSuchFieldException {
        Field field = Till.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    @Test
    void sells() {
        Till till = new Till();
        till.sell(6);
        assertEquals(1, Integer.signum(till.lastPrice));
    }
}
