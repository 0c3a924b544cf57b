package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.opflip.Processes;
import java.util.List;
import java.util.function.IntSupplier;

/** Asks opflip how to start a process. */
final class ProcessListener implements Processes.Listener {
    private final Channel channel;
    /** At which a child JVM finds the worker. */
    private final IntSupplier port;

    ProcessListener(Channel channel, IntSupplier port) {
        this.channel = channel;
        this.port = port;
    }

    @Override
    public List<String> arguments(String program) {
        return ask(Protocol.ARGUMENTS, program);
    }

    @Override
    public List<String> variables(String program) {
        return ask(Protocol.VARIABLES, program);
    }

    private List<String> ask(byte question, String program) {
        return channel.ask(new Message(question).putString(program).putInt(port.getAsInt())).getStrings();
    }
}
