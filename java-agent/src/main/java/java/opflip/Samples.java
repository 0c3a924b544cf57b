package java.opflip;

import dev.opflip.runtime.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps the few samples that explain a survivor: the first in which it differs or, until there is one,
 * the nearest miss on each side. Most mutants soon differ, and are not sampled again.
 */
public final class Samples {
    /** By mutant, its highest state since {@link #forget}. */
    private static final byte[] HIGHEST = new byte[Probes.mutantCount];
    /** Two for each mutant. */
    private static final Sample[] MISSES = new Sample[2 * Probes.mutantCount];
    private static final List<Sample> UNSENT = new ArrayList<>();

    private Samples() {
    }

    /** So that what a pass reports does not depend on what its JVM ran before. */
    public static synchronized void forget() {
        Arrays.fill(HIGHEST, (byte) 0);
        Arrays.fill(MISSES, null);
        UNSENT.clear();
    }

    /** Takes those that were kept since the last call. */
    public static synchronized List<Sample> collect() {
        List<Sample> all = new ArrayList<>(UNSENT);
        UNSENT.clear();
        return all;
    }

    /** Whether a sample of a run that led to this state could be kept. */
    static boolean wants(int mutant, int state) {
        int highest = HIGHEST[mutant];
        HIGHEST[mutant] = (byte) Math.max(highest, state);
        return highest < state || highest == Protocol.REACHED;
    }

    static synchronized void offer(Sample sample) {
        if (sample.flags != 0 || keepsMiss(sample)) {
            UNSENT.add(sample);
        }
    }

    /** Without a gap to go by, the first two that differ are kept. */
    private static boolean keepsMiss(Sample sample) {
        int first = 2 * sample.mutant;
        boolean isSecond = Double.isNaN(sample.gap)
                ? MISSES[first] != null && !MISSES[first].hasValuesOf(sample) : sample.gap > 0;
        int place = isSecond ? first + 1 : first;
        if (MISSES[place] != null && !(Math.abs(sample.gap) < Math.abs(MISSES[place].gap))) {
            return false;
        }
        MISSES[place] = sample;
        return true;
    }
}
