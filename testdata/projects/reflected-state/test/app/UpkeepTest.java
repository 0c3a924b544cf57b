package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class UpkeepTest {
    @Test
    void countsTheTakingsAndSetsTheFactor() throws ReflectiveOperationException {
        assertEquals(18, TillTest.field("takings").getInt(null));
        TillTest.field("factor").set(null, 2);
    }
}
