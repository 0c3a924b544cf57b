package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import dev.opflip.runtime.Protocol.Ending;
import dev.opflip.runtime.Protocol.FileAction;
import dev.opflip.runtime.Protocol.PortUse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.opflip.Abort;
import java.opflip.Guard;
import java.util.Arrays;
import java.util.function.Supplier;

/** Asks opflip before a file is changed, a port is used or a process is started. An exit ends the run. */
class GuardListener implements Guard.Listener {
    private final Channel channel;
    private final Supplier<Run> currentRun;
    private volatile Thread unseen;

    GuardListener(Channel channel, Supplier<Run> currentRun) {
        this.channel = channel;
        this.currentRun = currentRun;
    }

    /** On the loopback interface. It is the agent's, and no test's use of the network. */
    ServerSocket listenUnseen() throws IOException {
        unseen = Thread.currentThread();
        try {
            return new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } finally {
            unseen = null;
        }
    }

    @Override
    public void changing(FileAction action, String... absolutePaths) {
        ask(new Message(Protocol.FILE).putByte(action.ordinal()).putStrings(Arrays.asList(absolutePaths)));
    }

    @Override
    public void starting(String absoluteDirectory, String[] command) {
        ask(new Message(Protocol.COMMAND).putString(absoluteDirectory).putStrings(Arrays.asList(command)));
    }

    @Override
    public void reading(String absolutePath) {
        Run run = currentRun.get();
        if (run != null && run.isRecorded() && !absolutePath.endsWith(".class")) {
            channel.queue(new Message(Protocol.READ).putString(absolutePath));
        }
    }

    @Override
    public void usingPort(int port, PortUse use) {
        if (Thread.currentThread() != unseen) {
            ask(new Message(Protocol.PORT).putInt(port).putByte(use.ordinal()));
        }
    }

    @Override
    public void exiting() {
        if (!channel.isLeaving()) {
            throw stop(Ending.EXITED, "");
        }
    }

    /** The answer is empty, or names what is refused. */
    void ask(Message question) {
        String refused = channel.ask(question).getString();
        if (!refused.isEmpty()) {
            throw stop(Ending.GUARDED, refused);
        }
    }

    private Abort stop(Ending ending, String detail) {
        Run run = currentRun.get();
        return run == null ? Abort.INSTANCE : run.abort(ending, detail);
    }
}
