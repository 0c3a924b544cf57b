package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class GateTest {
    private final Gate gate = new Gate();

    @Test
    void admitsTheTall() {
        for (int length : new int[] {150, 90, 121, 119, 140}) {
            System.out.println("measuring " + length + " with " + System.getProperty("gate.key", "").length());
            expect(length > 120, gate.admits(length));
        }
    }

    @Test
    void chargesTheBase() {
        expect(5L, gate.fare(5, 0));
    }

    @Test
    void looksAtNothing() {
        String.valueOf(gate.queue(3.5, 4) + gate.echo(Integer.getInteger("gate.key", 1)) + gate.greet("Ann Private"));
    }

    private static void expect(Object expected, Object actual) {
        assertEquals(expected, actual);
    }
}
