package dev.opflip.agent;

import dev.opflip.runtime.Abort;
import dev.opflip.runtime.Guard;
import dev.opflip.runtime.Protocol;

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
        ask(followsLink ? Protocol.WRITE_FILE : Protocol.REPLACE_FILE, absolutePath);
    }

    @Override
    public void creating(String absolutePath) {
        ask(Protocol.CREATE_FILE, absolutePath);
    }

    @Override
    public void reading(String absolutePath) {
        Run run = worker.currentRun();
        if (run != null && run.isRecorded() && !absolutePath.endsWith(".class")) {
            channel.queue(new Message(Protocol.READ).putString(absolutePath));
        }
    }

    @Override
    public void usingPort(int port, Guard.PortUse use) {
        if (!channel.ask(new Message(Protocol.PORT).putInt(port).putByte(use.ordinal())).getBoolean()) {
            throw stop(Run.Ending.GUARDED, "port " + port);
        }
    }

    @Override
    public void exiting() {
        if (!channel.isLeaving()) {
            throw stop(Run.Ending.EXITED, "");
        }
    }

    private void ask(int action, String path) {
        if (!channel.ask(new Message(Protocol.FILE).putByte(action).putString(path)).getBoolean()) {
            throw stop(Run.Ending.GUARDED, path);
        }
    }

    private Abort stop(Run.Ending ending, String detail) {
        Run run = worker.currentRun();
        return run == null ? Abort.INSTANCE : run.abort(ending, detail);
    }
}
