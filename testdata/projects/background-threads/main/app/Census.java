package app;

import java.util.stream.LongStream;

final class Census {
    static long legs(int spiders) {
        return LongStream.rangeClosed(1, spiders).parallel() // zero: killed
            .map(count -> count * 8) // math: killed; zero: killed
            .max().getAsLong();
    }
}
