package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void rememberedValuesAreRight() {
        assertEquals(100, Postage.cents(400));
        assertEquals(4880, Scale.CURRENT.get().usable);
        assertEquals(120, FirstTest.SAMPLE.girth());
    }
}
