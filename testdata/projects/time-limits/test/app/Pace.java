package app;

/** Makes opflip's instrumentation as slow as it is in a long computation, on any machine. */
final class Pace {
    static final long LIMIT = 1500;

    private Pace() {
    }

    static void work(int rounds) {
        for (int round = 0; round < rounds; round++) {
            Thread.currentThread();
        }
    }

    private static long iterationsCounted() throws ReflectiveOperationException {
        return (Long) Class.forName("java.opflip.Meter").getMethod("ticks").invoke(null);
    }

    /** Misses the limit if opflip has counted more loop iterations than these. */
    static void missLimitAbove(long iterations) throws Exception {
        if (iterationsCounted() > iterations) {
            Thread.sleep(LIMIT + 100);
        }
    }
}
