package app;

import java.util.concurrent.CompletableFuture;

final class Bridge {
    boolean raised;

    synchronized void raise() {
        raised = true;
    }

    void await(Runnable keeper, boolean exclusive) {
        Object monitor = exclusive ? this : keeper; // negate: timed-out
        synchronized (monitor) {
            CompletableFuture.runAsync(keeper).join();
        }
    }
}
