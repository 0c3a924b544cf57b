package java.opflip;

import static java.opflip.Infection.EQUAL;
import static java.opflip.Infection.GREATER;
import static java.opflip.Infection.LESS;
import static java.opflip.Infection.UNORDERED;
import static java.opflip.Infection.differ;
import static dev.opflip.runtime.Protocol.INFECTED;
import static dev.opflip.runtime.Protocol.REACHED;

/** The slow half of each probe of {@link Infection}: it raises the mutant's state, and offers a sample. */
final class SlowProbes {
    /** In place of a result. */
    private static final String THROWS = "ArithmeticException";

    private SlowProbes() {
    }

    static void compared(int a, int b, int relations, int ceiling, int mutant) {
        int relation = a == b ? EQUAL : a < b ? LESS : GREATER;
        int state = (relations & relation) != 0 ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            Samples.offer(new Sample(mutant, state, relations, (double) a - b, a, b, null, null));
        }
    }

    static void compared(long a, long b, int relations, int ceiling, int mutant) {
        int relation = a == b ? EQUAL : a < b ? LESS : GREATER;
        int state = (relations & relation) != 0 ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            Samples.offer(new Sample(mutant, state, relations, (double) a - b, a, b, null, null));
        }
    }

    static void compared(float a, float b, int relations, int ceiling, int mutant) {
        int relation = a == b ? EQUAL : a < b ? LESS : a > b ? GREATER : UNORDERED;
        int state = (relations & relation) != 0 ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            Samples.offer(new Sample(mutant, state, relations, (double) a - b, a, b, null, null));
        }
    }

    static void compared(double a, double b, int relations, int ceiling, int mutant) {
        int relation = a == b ? EQUAL : a < b ? LESS : a > b ? GREATER : UNORDERED;
        int state = (relations & relation) != 0 ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            Samples.offer(new Sample(mutant, state, relations, a - b, a, b, null, null));
        }
    }

    static void compared(Object a, Object b, int relations, int ceiling, int mutant) {
        int state = (relations & (a == b ? EQUAL : LESS)) != 0 ? ceiling : REACHED;
        // Whether two objects are the same does not show in what is kept of them.
        if (Probes.raise(mutant, state) && (a == null || b == null)) {
            Object[] values = {Sample.describe(a), Sample.describe(b), null, null};
            Samples.offer(new Sample(mutant, state, relations, Double.NaN, values));
        }
    }

    static void computed(int a, int b, int operators, int ceiling, int mutant) {
        if (b == 0 && (Arithmetic.divides(operators >> 8) || Arithmetic.divides(operators & 0xff))) {
            dividedByZero(a, operators, mutant);
            return;
        }
        int before = Arithmetic.apply(operators >> 8, a, b);
        int after = Arithmetic.apply(operators & 0xff, a, b);
        int state = before != after ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, a, b, before, after);
        }
    }

    static void computed(long a, long b, int operators, int ceiling, int mutant) {
        if (b == 0 && (Arithmetic.divides(operators >> 8) || Arithmetic.divides(operators & 0xff))) {
            dividedByZero(a, operators, mutant);
            return;
        }
        long before = Arithmetic.apply(operators >> 8, a, b);
        long after = Arithmetic.apply(operators & 0xff, a, b);
        int state = before != after ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, a, b, before, after);
        }
    }

    static void computed(float a, float b, int operators, int ceiling, int mutant) {
        float before = Arithmetic.apply(operators >> 8, a, b);
        float after = Arithmetic.apply(operators & 0xff, a, b);
        int state = differ(before, after) ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, a, b, before, after);
        }
    }

    static void computed(double a, double b, int operators, int ceiling, int mutant) {
        double before = Arithmetic.apply(operators >> 8, a, b);
        double after = Arithmetic.apply(operators & 0xff, a, b);
        int state = differ(before, after) ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, a, b, before, after);
        }
    }

    static void replaced(int before, int after, int ceiling, int mutant) {
        int state = before != after ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, null, null, before, after);
        }
    }

    static void replaced(long before, long after, int ceiling, int mutant) {
        int state = before != after ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, null, null, before, after);
        }
    }

    static void replaced(float before, float after, int ceiling, int mutant) {
        int state = differ(before, after) ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, null, null, before, after);
        }
    }

    static void replaced(double before, double after, int ceiling, int mutant) {
        int state = differ(before, after) ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, null, null, before, after);
        }
    }

    static void replaced(Object before, Object after, int ceiling, int mutant) {
        int state = before != after ? ceiling : REACHED;
        if (Probes.raise(mutant, state)) {
            offer(mutant, state, null, null, Sample.describe(before), Sample.describe(after));
        }
    }

    private static void dividedByZero(long a, int operators, int mutant) {
        if (Probes.raise(mutant, INFECTED)) {
            offer(mutant, INFECTED, a, 0, withZero(operators >> 8, a), withZero(operators & 0xff, a));
        }
    }

    private static Object withZero(int operator, long a) {
        return Arithmetic.divides(operator) ? THROWS : (Object) Arithmetic.apply(operator, a, 0L);
    }

    private static void offer(int mutant, int state, Object a, Object b, Object before, Object after) {
        Samples.offer(new Sample(mutant, state, 0, Double.NaN, a, b, before, after));
    }
}
