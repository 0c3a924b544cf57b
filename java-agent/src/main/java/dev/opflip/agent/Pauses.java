package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import dev.opflip.runtime.Snapshots;
import java.util.List;

/** Lets opflip take a snapshot of this JVM in the middle of a run. */
final class Pauses {
    static final int NO_MUTANT = -1;

    private final Channel channel;
    private final String library;
    private final String controlSocket;
    private boolean isLoaded;
    private int[] watched = {};

    Pauses(Channel channel, String library, String controlSocket) {
        this.channel = channel;
        this.library = library;
        this.controlSocket = controlSocket;
    }

    /**
     * Pauses before the last node of the path starts, or at a watched mutant. In each copy, it returns
     * the request that the copy is to go on with; in this JVM, null.
     */
    Request pause(List<String> path, int mutant) {
        // No other thread may be half-way through a message when the process is copied.
        synchronized (channel) {
            Reply reply = channel.ask(new Message(Protocol.PAUSE).putStrings(path).putInt(mutant));
            if (reply.getBoolean()) {
                if (takeSnapshot()) {
                    Reply order = channel.ask(new Message(Protocol.NEXT));
                    if (order.getByte() == Protocol.Order.LEAVE.ordinal()) {
                        channel.leave();
                    }
                    return new Request(order);
                }
                reply = channel.ask(new Message(Protocol.TAKEN));
            }
            watched = reply.getInts();
            return null;
        }
    }

    /** The mutants at whose next hit opflip wants a pause. */
    int[] watched() {
        return watched;
    }

    private boolean takeSnapshot() {
        try {
            if (!isLoaded) {
                Snapshots.load(library, controlSocket, channel.localPort());
                Preloading.rehearseFailure();
                isLoaded = true;
            }
            return Snapshots.take();
        } catch (RuntimeException | LinkageError e) {
            channel.fault(e);
            return false;
        }
    }
}
