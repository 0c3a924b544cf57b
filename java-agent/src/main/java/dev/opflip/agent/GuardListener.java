package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import dev.opflip.runtime.Protocol.Ending;
import dev.opflip.runtime.Protocol.FileAction;
import dev.opflip.runtime.Protocol.PortUse;
import java.opflip.Abort;
import java.opflip.Guard;

/** Asks opflip before a file is changed or a port is used, and turns an exit into the end of the run. */
final class GuardListener implements Guard.Listener {
    private final Channel channel;
    private final Worker worker;

    GuardListener(Channel channel, Worker worker) {
        this.channel = channel;
        this.worker = worker;
    }

    @Override
    public void changing(String absolutePath, boolean followsLink) {
        ask(followsLink ? FileAction.WRITE : FileAction.REPLACE, absolutePath);
    }

    @Override
    public void creating(String absolutePath) {
        ask(FileAction.CREATE, absolutePath);
    }

    @Override
    public void reading(String absolutePath) {
        Run run = worker.currentRun();
        if (run != null && run.isRecorded() && !absolutePath.endsWith(".class")) {
            channel.queue(new Message(Protocol.READ).putString(absolutePath));
        }
    }

    @Override
    public void usingPort(int port, PortUse use) {
        if (!channel.ask(new Message(Protocol.PORT).putInt(port).putByte(use.ordinal())).getBoolean()) {
            throw stop(Ending.GUARDED, "port " + port);
        }
    }

    @Override
    public void exiting() {
        if (!channel.isLeaving()) {
            throw stop(Ending.EXITED, "");
        }
    }

    private void ask(FileAction action, String path) {
        if (!channel.ask(new Message(Protocol.FILE).putByte(action.ordinal()).putString(path)).getBoolean()) {
            throw stop(Ending.GUARDED, path);
        }
    }

    private Abort stop(Ending ending, String detail) {
        Run run = worker.currentRun();
        return run == null ? Abort.INSTANCE : run.abort(ending, detail);
    }
}
