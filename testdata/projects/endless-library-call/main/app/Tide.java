package app;

import java.util.stream.LongStream;

final class Tide {
    long samples;

    void sample(long nanos) {
        long seconds = nanos / 1_000_000_000; // math: timed-out
        samples = LongStream.range(0, seconds).mapToObj(Long::toString).filter("2"::equals).count();
    }
}
