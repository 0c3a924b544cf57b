package app;

import java.util.ArrayList;
import java.util.List;

final class Inbox {
    static final List<Integer> LARGE = new ArrayList<>();
    static boolean isOpen;

    int last;

    void accept(int size) {
        last = size;
        if (size > 10) { // boundary: survived; negate: survived
            LARGE.add(size);
        }
    }
}
