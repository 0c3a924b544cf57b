package java.opflip;

import java.util.Arrays;

/** The values of one run of a mutant's site. It never holds one of the user's strings or objects. */
public final class Sample {
    public final int mutant;
    /** As in {@link Probes#collect}. */
    public final int flags;
    /** Of a comparison, the relations for which the mutant differs. */
    public final int relations;
    /** Of a comparison of numbers, the left one less the right one. Otherwise NaN. */
    public final double gap;
    /** Both operands, the result, and the mutant's result; null for each that is absent. */
    public final Object[] values;

    Sample(int mutant, int state, int relations, double gap, Object... values) {
        this.mutant = mutant;
        this.flags = Probes.flagsOf(state);
        this.relations = relations;
        this.gap = gap;
        this.values = values;
    }

    /** A box of the JDK's as it is, and of anything else only whether it is there. */
    static Object describe(Object value) {
        boolean isBox = value instanceof Boolean || value instanceof Integer || value instanceof Long
                || value instanceof Double || value instanceof Float || value instanceof Short || value instanceof Byte;
        return isBox ? value : value == null ? "null" : "non-null";
    }

    boolean hasValuesOf(Sample other) {
        return Arrays.equals(values, other.values);
    }
}
