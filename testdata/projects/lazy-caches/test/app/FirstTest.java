package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FirstTest {
    static final Parcel SAMPLE = new Parcel(30);

    @Test
    void nothingIsNegative() {
        assertTrue(Postage.cents(400) >= 0);
        assertTrue(Scale.CURRENT.get().usable >= 0);
        assertTrue(SAMPLE.girth() >= 0);
    }
}
