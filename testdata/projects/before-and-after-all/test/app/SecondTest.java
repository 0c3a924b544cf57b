package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SecondTest extends FilledTank {
    @Test
    void holdsTwoBarrels() {
        assertEquals(318, tank.litres);
    }

    @AfterAll
    static void sealingKeepsTheOddLitres() {
        tank.seal();
        assertEquals(18, tank.reserve);
    }
}
