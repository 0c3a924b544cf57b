package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.opflip.Abort;
import java.opflip.Infection;
import java.opflip.Probes;
import java.opflip.Switch;
import java.opflip.Trace;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Serves the JVMs that tests start. To opflip, what they load, reach and change is the worker's own doing. */
final class Children {
    private static final int MAX_SECRET_BYTES = 256;
    private static final int LOOKS_FOR_AN_END = 100;
    private static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(1);
    private static final byte[] NOTHING = {};
    /** As strings of the protocol: an empty one, and any other. */
    private static final byte[] ALLOWED = {0, 0, 0, 0};
    private static final byte[] REFUSED = {0, 0, 0, 1, '-'};

    private final Channel channel;
    private final byte[] secret;
    private final Worker worker;
    private final GuardListener guard;
    private final Queue<Child> living = new ConcurrentLinkedQueue<>();
    private ServerSocket server;

    Children(Channel channel, String secret, Worker worker, GuardListener guard) {
        this.channel = channel;
        this.secret = secret.getBytes(StandardCharsets.UTF_8);
        this.worker = worker;
        this.guard = guard;
    }

    /** Call it before a process starts. Returns the port for it. */
    int expect() {
        // A hit in another process could not pause this one.
        Switch.wakeWatcher();
        synchronized (this) {
            try {
                if (server == null) {
                    ServerSocket opened = guard.listenUnseen();
                    server = opened;
                    start(() -> accept(opened));
                }
                return server.getLocalPort();
            } catch (IOException e) {
                channel.fault(e);
                return 0;
            }
        }
    }

    /** Call it before each request: in a copy, the port may be that of the JVM that was copied. */
    synchronized void closePort() {
        try {
            if (server != null) {
                server.close();
                server = null;
            }
        } catch (IOException e) {
            channel.fault(e);
        }
    }

    /** A child reports each thing once. While it lives, any test may use what it has reached. */
    void repeatReports() {
        for (Child child : living) {
            if (child.hasTheProject && child.livesOn()) {
                child.reports.forEach(report -> reach(report[0], report[1]));
            }
        }
    }

    boolean anyHasTheProject() {
        for (Child child : living) {
            if (child.hasTheProject) {
                return true;
            }
        }
        return false;
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(Watchdog.rootGroup(), work, "opflip children");
        thread.setDaemon(true);
        thread.start();
    }

    private void accept(ServerSocket from) {
        try {
            while (true) {
                start(new Child(from.accept()));
            }
        } catch (IOException closed) {
            // The request is over.
        }
    }

    private static void reach(int kind, int number) {
        if (kind == Protocol.REACHED_BLOCK) {
            Probes.mark(number);
        } else if (kind == Protocol.REACHED_METHOD) {
            Trace.enter(number);
        } else {
            Infection.hit(kind, number);
        }
    }

    private final class Child implements Runnable {
        final Queue<int[]> reports = new ConcurrentLinkedQueue<>();
        /** Whether it has loaded any of the project's classes. */
        volatile boolean hasTheProject;

        private final Socket socket;
        private boolean isKnownToLast;

        Child(Socket socket) {
            this.socket = socket;
        }

        /** The test may have seen it end before this JVM sees the connection close. */
        boolean livesOn() {
            for (int look = 0; !isKnownToLast && !socket.isClosed() && look < LOOKS_FOR_AN_END; look++) {
                LockSupport.parkNanos(PERIOD);
            }
            isKnownToLast = true;
            return !socket.isClosed();
        }

        @Override
        public void run() {
            try (Socket open = socket) {
                open.setTcpNoDelay(true);
                serve(new DataInputStream(new BufferedInputStream(open.getInputStream())));
            } catch (IOException ended) {
                // So has the child.
            }
        }

        private void serve(DataInputStream in) throws IOException {
            // Any local user can connect.
            if (!Arrays.equals(read(in, MAX_SECRET_BYTES), secret)) {
                return;
            }
            living.add(this);
            try {
                send(channel.ask(new Message(Protocol.CHILD)).all());
                while (true) {
                    handle(read(in, Integer.MAX_VALUE));
                }
            } catch (RuntimeException | LinkageError e) {
                channel.fault(e);
            } finally {
                living.remove(this);
            }
        }

        private void handle(byte[] frame) throws IOException {
            Reply message = new Reply(frame);
            int tag = message.getByte();
            if (tag == Protocol.HEARTBEAT) {
                Run run = worker.currentRun();
                if (run != null) {
                    run.effort.iterations.addAndGet(message.getLong());
                    // It may have computed all that time.
                    run.effort.cpuNanos.addAndGet(ChildJvm.HEARTBEAT);
                }
            } else if (tag == Protocol.REACH) {
                int[] report = {message.getInt(), message.getInt()};
                reports.add(report);
                reach(report[0], report[1]);
                send(NOTHING);
            } else if (tag == Protocol.FILE || tag == Protocol.PORT || tag == Protocol.COMMAND) {
                send(askGuard(Message.of(frame)));
            } else if (tag == Protocol.FAULT) {
                channel.send(Message.of(frame));
            } else {
                hasTheProject |= tag == Protocol.FORM;
                send(channel.ask(Message.of(frame)).all());
            }
        }

        /** A refusal ends the run, as if the test itself had asked. */
        private byte[] askGuard(Message question) {
            try {
                guard.ask(question);
                return ALLOWED;
            } catch (Abort refused) {
                return REFUSED;
            }
        }

        private byte[] read(DataInputStream in, int limit) throws IOException {
            int length = in.readInt();
            if (length < 0 || length > limit) {
                throw new IOException("not a message");
            }
            byte[] frame = new byte[length];
            in.readFully(frame);
            return frame;
        }

        private void send(byte[] reply) throws IOException {
            socket.getOutputStream()
                    .write(ByteBuffer.allocate(Integer.BYTES + reply.length).putInt(reply.length).put(reply).array());
        }
    }
}
