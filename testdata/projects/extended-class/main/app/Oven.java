package app;

import java.util.function.LongUnaryOperator;

/** The loader leaves its code as it is. */
public final class Oven {
    private int starts;

    public String minutesFor(int kilos) {
        starts++; // math: survived
        LongUnaryOperator perKilo = minutes -> minutes * kilos; // math: killed; zero: killed
        try {
            return perKilo.applyAsLong(40) / kilos + " a kilo"; // math: killed; empty: killed
        } catch (ArithmeticException nothingToRoast) {
            return "none"; // empty: no-coverage
        }
    }
}
