package java.opflip;

import static java.opflip.HitCounts.SWITCHES;

import dev.opflip.runtime.Protocol;
import java.util.BitSet;
import java.util.function.IntConsumer;

/** Says which mutants of the switched classes are on. */
public final class Switch {
    private static final byte OFF = 0;
    private static final byte ON = 1;
    private static final byte WATCHED = 2;

    private static int[] active = new int[0];
    private static IntConsumer watcher;

    private Switch() {
    }

    /** Called at every switched site. */
    public static boolean on(int mutant) {
        return SWITCHES[mutant] != OFF && hit(mutant);
    }

    private static boolean hit(int mutant) {
        if (SWITCHES[mutant] == WATCHED) {
            // It stays so, and holds up other threads too, until the watcher has decided.
            watcher.accept(mutant);
        }
        if (SWITCHES[mutant] != ON) {
            return false;
        }
        Infection.hit(Protocol.INFECTED, mutant);
        // A library's loop may spin on mutated code. The limit is for one mutant's hits.
        if (active.length == 1) {
            Meter.hit();
        }
        return true;
    }

    /** Turns these mutants on and all others off. */
    public static void set(int[] mutants) {
        mark(mutants, ON);
    }

    /** Turns all off. The listener hears of the next hit of each of these, and may turn it on in time for that hit. */
    public static void watch(int[] mutants, IntConsumer listener) {
        watcher = listener;
        mark(mutants, WATCHED);
    }

    /** Tells the watcher of every watched mutant, as if it were about to run. */
    public static void wakeWatcher() {
        for (int mutant : active) {
            if (SWITCHES[mutant] == WATCHED) {
                watcher.accept(mutant);
            }
        }
    }

    private static void mark(int[] mutants, byte state) {
        // One that stays is never off in between.
        BitSet staying = new BitSet();
        for (int mutant : mutants) {
            staying.set(mutant);
            SWITCHES[mutant] = state;
        }
        for (int mutant : active) {
            if (!staying.get(mutant)) {
                SWITCHES[mutant] = OFF;
            }
        }
        active = mutants;
    }
}
