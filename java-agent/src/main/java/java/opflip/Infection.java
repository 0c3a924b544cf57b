package java.opflip;

import static dev.opflip.runtime.Protocol.INFECTED;
import static dev.opflip.runtime.Protocol.REACHED;
import static java.opflip.Probes.count;

/**
 * The probes before mutants' sites. They run in hot loops, so each is small enough for C1 to inline, and
 * calls {@link SlowProbes} only if the hit may raise the mutant's state. None throws.
 *
 * <p>{@code ceiling} is the state that a difference leads to: {@code INFECTED}, or {@code DISCARDED} if
 * the caller has found that nothing would see it.
 */
public final class Infection {
    static final int LESS = 1;
    static final int EQUAL = 2;
    static final int GREATER = 4;
    static final int UNORDERED = 8;

    private Infection() {
    }

    /** For a mutant that differs wherever it runs, or nowhere. */
    public static void hit(int state, int mutant) {
        if (count(mutant) < state) {
            Probes.raiseUnsampled(mutant, state);
        }
    }

    /** The mutant of a comparison differs if the relation that the probe is named for holds. */
    public static void less(int a, int b, int ceiling, int mutant) {
        if (count(mutant) < (a < b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, LESS, ceiling, mutant);
        }
    }

    public static void atMost(int a, int b, int ceiling, int mutant) {
        if (count(mutant) < (a <= b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, LESS | EQUAL, ceiling, mutant);
        }
    }

    public static void greater(int a, int b, int ceiling, int mutant) {
        if (count(mutant) < (a > b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, GREATER, ceiling, mutant);
        }
    }

    public static void atLeast(int a, int b, int ceiling, int mutant) {
        if (count(mutant) < (a >= b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, GREATER | EQUAL, ceiling, mutant);
        }
    }

    public static void unequal(int a, int b, int ceiling, int mutant) {
        if (count(mutant) < (a != b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, LESS | GREATER, ceiling, mutant);
        }
    }

    public static void equal(int a, int b, int ceiling, int mutant) {
        if (count(mutant) < (a == b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, EQUAL, ceiling, mutant);
        }
    }

    public static void equal(long a, long b, int ceiling, int mutant) {
        if (count(mutant) < (a == b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, EQUAL, ceiling, mutant);
        }
    }

    public static void equal(float a, float b, int ceiling, int mutant) {
        if (count(mutant) < (a == b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, EQUAL, ceiling, mutant);
        }
    }

    public static void equal(double a, double b, int ceiling, int mutant) {
        if (count(mutant) < (a == b ? ceiling : REACHED)) {
            SlowProbes.compared(a, b, EQUAL, ceiling, mutant);
        }
    }

    /** The same for any set of the relations above. Unequal references are both less and greater. */
    public static void compare(int a, int b, int relations, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.compared(a, b, relations, ceiling, mutant);
        }
    }

    public static void compare(long a, long b, int relations, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.compared(a, b, relations, ceiling, mutant);
        }
    }

    public static void compare(float a, float b, int relations, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.compared(a, b, relations, ceiling, mutant);
        }
    }

    public static void compare(double a, double b, int relations, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.compared(a, b, relations, ceiling, mutant);
        }
    }

    public static void compare(Object a, Object b, int relations, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.compared(a, b, relations, ceiling, mutant);
        }
    }

    /** {@code operators} has the original's in its second byte and the mutant's in its first. */
    public static void compute(int a, int b, int operators, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.computed(a, b, operators, ceiling, mutant);
        }
    }

    public static void compute(long a, long b, int operators, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.computed(a, b, operators, ceiling, mutant);
        }
    }

    public static void compute(float a, float b, int operators, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.computed(a, b, operators, ceiling, mutant);
        }
    }

    public static void compute(double a, double b, int operators, int ceiling, int mutant) {
        if (count(mutant) < ceiling) {
            SlowProbes.computed(a, b, operators, ceiling, mutant);
        }
    }

    public static void replace(int before, int after, int ceiling, int mutant) {
        if (count(mutant) < (before != after ? ceiling : REACHED)) {
            SlowProbes.replaced(before, after, ceiling, mutant);
        }
    }

    public static void replace(long before, long after, int ceiling, int mutant) {
        if (count(mutant) < (before != after ? ceiling : REACHED)) {
            SlowProbes.replaced(before, after, ceiling, mutant);
        }
    }

    public static void replace(float before, float after, int ceiling, int mutant) {
        if (count(mutant) < (differ(before, after) ? ceiling : REACHED)) {
            SlowProbes.replaced(before, after, ceiling, mutant);
        }
    }

    public static void replace(double before, double after, int ceiling, int mutant) {
        if (count(mutant) < (differ(before, after) ? ceiling : REACHED)) {
            SlowProbes.replaced(before, after, ceiling, mutant);
        }
    }

    /** By identity, since {@code equals} would run the user's code. */
    public static void replace(Object before, Object after, int ceiling, int mutant) {
        if (count(mutant) < (before != after ? ceiling : REACHED)) {
            SlowProbes.replaced(before, after, ceiling, mutant);
        }
    }

    /** For a comparison with zero that the mutant makes with {@code bound}. */
    public static void movedBound(int a, int bound, int relations, int mutant) {
        hit(holds(a, 0, relations) != holds(a, bound, relations) ? INFECTED : REACHED, mutant);
    }

    /** For two results of which at least one came from dividing by {@code divisor}. */
    public static void differOrThrow(int a, int b, int divisor, int mutant) {
        hit(a != b || divisor == 0 ? INFECTED : REACHED, mutant);
    }

    public static void differOrThrow(long a, long b, long divisor, int mutant) {
        hit(a != b || divisor == 0 ? INFECTED : REACHED, mutant);
    }

    /** 1 if the numbers are in one of the relations, and otherwise 0. */
    public static int holds(int a, int b, int relations) {
        return relations >> (a < b ? 0 : a == b ? 1 : 2) & 1;
    }

    /** By raw bits, since a test can tell 0.0 from -0.0, and one NaN from another. */
    static boolean differ(float a, float b) {
        return Float.floatToRawIntBits(a) != Float.floatToRawIntBits(b);
    }

    static boolean differ(double a, double b) {
        return Double.doubleToRawLongBits(a) != Double.doubleToRawLongBits(b);
    }

    public static int quotient(int a, int b) {
        return b == 0 ? 0 : a / b;
    }

    public static long quotient(long a, long b) {
        return b == 0 ? 0 : a / b;
    }

    public static int remainder(int a, int b) {
        return b == 0 ? 0 : a % b;
    }

    public static long remainder(long a, long b) {
        return b == 0 ? 0 : a % b;
    }
}
