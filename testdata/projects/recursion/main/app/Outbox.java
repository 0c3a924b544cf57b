package app;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

final class Outbox {
    final Deque<String> letters = new ArrayDeque<>(Arrays.asList("a", "b"));

    void send() {
        if (!letters.isEmpty()) { // negate: killed
            dropOne(); // void: killed
            send(); // void: killed
        }
    }

    void discard() {
        try {
            discardRest(); // void: killed
        } catch (StackOverflowError tooMany) {
            letters.clear(); // void: no-coverage
        }
    }

    private void discardRest() {
        if (!letters.isEmpty()) { // negate: killed
            dropOne(); // void: survived
            discardRest(); // void: killed
        }
    }

    private void dropOne() {
        letters.poll();
    }
}
