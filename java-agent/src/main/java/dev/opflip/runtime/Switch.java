package dev.opflip.runtime;

/** Says which mutants of the switched classes are on. */
public final class Switch {
    private static boolean[] on = new boolean[0];
    private static int[] active = new int[0];
    private static boolean reached;

    private Switch() {
    }

    /** Called at every switched site. A hit is metered, since a library's loop may spin on mutated code. */
    public static boolean on(int mutant) {
        return on[mutant] && hit();
    }

    private static boolean hit() {
        reached = true;
        Meter.hit();
        return true;
    }

    /** Turns these mutants on and all others off. */
    public static void set(int[] mutants, int mutantCount) {
        for (int mutant : active) {
            on[mutant] = false;
        }
        if (on.length != mutantCount) {
            on = new boolean[mutantCount];
        }
        for (int mutant : mutants) {
            on[mutant] = true;
        }
        active = mutants;
        reached = false;
    }

    /** Whether a mutant that is on has run since {@link #set}. */
    public static boolean reached() {
        return reached;
    }
}
