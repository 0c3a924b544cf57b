package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.opflip.Processes;
import java.util.Collections;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Asks opflip how to start a process. */
final class ProcessListener implements Processes.Listener {
    private final Channel channel;
    /** At which a child JVM finds the worker. */
    private final IntSupplier port;
    private final Supplier<Run> currentRun;

    ProcessListener(Channel channel, IntSupplier port, Supplier<Run> currentRun) {
        this.currentRun = currentRun;
        this.channel = channel;
        this.port = port;
    }

    @Override
    public List<String> arguments(List<String> command) {
        return ask(Protocol.ARGUMENTS, command);
    }

    @Override
    public List<String> variables(List<String> command) {
        return ask(Protocol.VARIABLES, command);
    }

    private List<String> ask(byte question, List<String> command) {
        Run run = currentRun.get();
        return channel.ask(new Message(question).putStrings(command).putInt(port.getAsInt())
                .putStrings(run == null ? Collections.emptyList() : run.openNodes())).getStrings();
    }
}
