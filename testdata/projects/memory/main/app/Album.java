package app;

import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

final class Album {
    static final List<long[]> THUMBNAILS = new ArrayList<>();
    long[] index;
    int spine;

    void bind(int photos) {
        index = new long[photos / 10_000]; // math: memory-error
        spine = photos + 12; // math: survived
    }

    void scan(Deque<String> pile) {
        while (!pile.isEmpty()) { // negate: killed
            THUMBNAILS.add(new long[2048]);
            pile.clear(); // void: memory-error
        }
    }
}
