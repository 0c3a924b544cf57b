package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void stampAddsAThousand() throws InterruptedException {
        FirstTest.STAMPER.in.add(7);
        assertEquals(1007, FirstTest.STAMPER.out.take());
    }

    @Test
    void spidersHaveEightLegs() {
        assertEquals(800, Census.legs(100));
    }
}
