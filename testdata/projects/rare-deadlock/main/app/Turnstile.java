package app;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

final class Turnstile {
    private final Lock lock = new ReentrantLock();

    void pass() {
        lock.lock(); // void: killed
        lock.unlock(); // void: timed-out
    }
}
