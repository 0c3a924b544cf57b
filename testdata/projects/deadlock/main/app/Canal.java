package app;

import java.util.concurrent.Semaphore;

final class Canal {
    static final Semaphore GATE = new Semaphore(1);
    int toll;

    void leave(int boats) {
        toll = boats * 4; // math: survived
        GATE.release(); // void: timed-out
    }
}
