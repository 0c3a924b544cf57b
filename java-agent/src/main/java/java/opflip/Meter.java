package java.opflip;

/** Counts loop iterations and mutant hits on all threads, and throws past a limit. */
public final class Meter {
    private static long ticks;
    private static long hits;
    private static volatile long limit = Long.MAX_VALUE;
    private static volatile boolean tripped;
    private static int longestArray = Integer.MAX_VALUE;

    private Meter() {
    }

    public static void tick() {
        if (++ticks > limit) {
            overrun();
        }
    }

    /** Apart from ticks, so that a mutant inside a loop does not halve the loop's budget. */
    public static void hit() {
        if (++hits > limit) {
            overrun();
        }
    }

    /** The JVM cannot be stopped while it clears gigabytes. */
    public static void array(int length) {
        if (length > longestArray) {
            overrun();
        }
    }

    public static void limitArrays(int length) {
        longestArray = length;
    }

    private static void overrun() {
        trip();
        throw Abort.INSTANCE;
    }

    /** Makes every tick throw until the next {@link #restart}. */
    public static void trip() {
        tripped = true;
        limit = -1;
    }

    public static void restart(long newLimit) {
        ticks = 0;
        hits = 0;
        limit = newLimit;
        tripped = false;
    }

    public static long ticks() {
        return ticks;
    }

    public static long hits() {
        return hits;
    }

    /** The larger of the two counts. */
    public static long busiest() {
        return Math.max(ticks, hits);
    }

    public static boolean tripped() {
        return tripped;
    }
}
