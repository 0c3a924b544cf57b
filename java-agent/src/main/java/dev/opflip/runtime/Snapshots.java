package dev.opflip.runtime;

/** Copies this JVM with all its threads, by the native library in {@code snapshot/}. */
public final class Snapshots {
    private Snapshots() {}

    /**
     * Call it once, when the channel is connected.
     *
     * @throws UnsatisfiedLinkError if this JVM can never be copied, such as on a C library other than glibc
     */
    public static void load(String library, String controlSocket, int channelLocalPort) {
        System.load(library);
        String obstacle = prepare(controlSocket, channelLocalPort);
        if (obstacle != null) {
            throw new UnsatisfiedLinkError(obstacle);
        }
    }

    /**
     * Leaves a snapshot of this process with opflip, or tells it why not. No thread may be using the channel.
     *
     * @return false in this process, and true in each copy of the snapshot, whose channel is a new connection
     */
    public static synchronized boolean take() {
        return branch();
    }

    private static native String prepare(String controlSocket, int channelLocalPort);

    private static native boolean branch();
}
