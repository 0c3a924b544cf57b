package dev.opflip.runtime;

/** Counts loop iterations and mutant hits on all threads, and throws past a limit. */
public final class Meter {
    private static long ticks;
    private static volatile long limit = Long.MAX_VALUE;
    private static volatile boolean tripped;

    private Meter() {
    }

    public static void tick() {
        if (++ticks > limit) {
            overrun();
        }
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
        limit = newLimit;
        tripped = false;
    }

    public static long ticks() {
        return ticks;
    }

    public static boolean tripped() {
        return tripped;
    }
}
