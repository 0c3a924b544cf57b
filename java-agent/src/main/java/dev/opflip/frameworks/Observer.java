package dev.opflip.frameworks;

/** Hears what a test framework does. */
public interface Observer {
    void started(Node node);

    /** The innermost node that has started and not finished failed; if there is none, the suite did. */
    void failed(Throwable failure);

    void finished(String id);

    /** Whether the remaining tests can be skipped. */
    boolean isDecided();

    /** Whether the node that is about to start is to be left out. */
    default boolean skips(String id) {
        return isDecided();
    }
}
