package dev.opflip.runtime;

/**
 * The probes before mutants' sites. Each reports a hit, infected if the relation that it is named
 * for holds. They run in hot loops, so each is small enough for C1 to inline, and none throws.
 */
public final class Infection {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;
    private static final int UNORDERED = 8;

    private Infection() {
    }

    public static void less(int a, int b, int mutant) {
        Probes.hit(mutant, a < b);
    }

    public static void atMost(int a, int b, int mutant) {
        Probes.hit(mutant, a <= b);
    }

    public static void greater(int a, int b, int mutant) {
        Probes.hit(mutant, a > b);
    }

    public static void atLeast(int a, int b, int mutant) {
        Probes.hit(mutant, a >= b);
    }

    public static void equal(int a, int b, int mutant) {
        Probes.hit(mutant, a == b);
    }

    public static void equal(Object a, Object b, int mutant) {
        Probes.hit(mutant, a == b);
    }

    public static void differ(int a, int b, int mutant) {
        Probes.hit(mutant, a != b);
    }

    public static void differ(long a, long b, int mutant) {
        Probes.hit(mutant, a != b);
    }

    /** By raw bits, since a test can tell 0.0 from -0.0, and one NaN from another. */
    public static void differ(float a, float b, int mutant) {
        Probes.hit(mutant, Float.floatToRawIntBits(a) != Float.floatToRawIntBits(b));
    }

    public static void differ(double a, double b, int mutant) {
        Probes.hit(mutant, Double.doubleToRawLongBits(a) != Double.doubleToRawLongBits(b));
    }

    /** By identity, since {@code equals} would run the user's code. */
    public static void differ(Object a, Object b, int mutant) {
        Probes.hit(mutant, a != b);
    }

    /** {@code relations} is a set of the constants above. */
    public static void related(double a, double b, int relations, int mutant) {
        Probes.hit(mutant, holds(a, b, relations));
    }

    /** For a comparison with zero that the mutant makes with {@code bound}. */
    public static void movedBound(int a, int bound, int relations, int mutant) {
        Probes.hit(mutant, holds(a, 0, relations) != holds(a, bound, relations));
    }

    private static boolean holds(double a, double b, int relations) {
        if (a == b) {
            return (relations & EQUAL) != 0;
        }
        return (relations & (a < b ? LESS : a > b ? GREATER : UNORDERED)) != 0;
    }

    /** For two results of which at least one came from dividing by {@code divisor}. */
    public static void differOrThrow(int a, int b, int divisor, int mutant) {
        Probes.hit(mutant, a != b || divisor == 0);
    }

    public static void differOrThrow(long a, long b, long divisor, int mutant) {
        Probes.hit(mutant, a != b || divisor == 0);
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
