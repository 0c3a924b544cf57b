package java.opflip;

/**
 * The arrays of the hot paths of probes and switches. They are final so that
 * C1 treats them and their lengths as constants.
 */
final class HitCounts {
    /** By mutant. */
    static final int[] HITS = new int[Probes.mutantCount];
    static final byte[] STATES = new byte[Probes.mutantCount];
    static final byte[] SWITCHES = new byte[Probes.mutantCount];

    private HitCounts() {
    }

    static void load() {
    }
}
