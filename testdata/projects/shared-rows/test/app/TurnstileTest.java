package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TurnstileTest {
    static Stream<Arguments> visits() {
        Turnstile gate = new Turnstile(2);
        return Stream.of(Arguments.of(gate, 0, 4), Arguments.of(gate, 200, 0));
    }

    @ParameterizedTest
    @MethodSource("visits")
    void creditIsKept(Turnstile gate, int creditOnArrival, int coins) {
        assertEquals(creditOnArrival, gate.credit);
        if (coins > 0) {
            gate.pay(coins);
        } else {
            assertEquals(180, gate.fare);
        }
    }
}
