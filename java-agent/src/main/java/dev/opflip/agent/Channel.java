package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;

/** The connection to opflip. Any thread may use it; the JVM ends when it breaks. */
final class Channel {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SPARE_FRAMES = 100;

    private final DataInputStream in;
    private final OutputStream out;
    private final int localPort;
    private volatile boolean leaving;
    private Runnable beforeLeaving;

    Channel(int port) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        socket.connect(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
        socket.setTcpNoDelay(true);
        localPort = socket.getLocalPort();
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES));
        out = new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES);
    }

    int localPort() {
        return localPort;
    }

    /** Sends with the next flush. */
    void queue(Message message) {
        exchange(message, false, false);
    }

    void send(Message message) {
        exchange(message, true, false);
    }

    Reply ask(Message message) {
        return exchange(message, true, true);
    }

    /** Reports a failure of the agent itself, which must never pass for a test's. */
    void fault(Throwable cause) {
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        send(new Message(Protocol.FAULT).putString(trace.toString()));
    }

    /** Ends the JVM in the ordinary way, so that the tests' shutdown hooks run. */
    void beforeLeaving(Runnable action) {
        beforeLeaving = action;
    }

    void leave() {
        beforeLeaving.run();
        leaving = true;
        System.exit(0);
    }

    boolean isLeaving() {
        return leaving;
    }

    private synchronized Reply exchange(Message message, boolean flush, boolean answered) {
        byte[] frame = message.framed();
        // Overflow here rather than half-way through a message.
        descend(SPARE_FRAMES);
        // An interrupted virtual thread would close the socket.
        boolean interrupted = Thread.interrupted();
        try {
            out.write(frame);
            if (flush) {
                out.flush();
            }
            if (!answered) {
                return null;
            }
            byte[] reply = new byte[in.readInt()];
            in.readFully(reply);
            return new Reply(reply);
        } catch (IOException | VirtualMachineError broken) {
            leaving = true;
            Runtime.getRuntime().halt(1);
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static int descend(int frames) {
        return frames == 0 ? 0 : descend(frames - 1) + 1;
    }
}
