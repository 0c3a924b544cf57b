package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.opflip.Internals;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The entry point of a worker JVM, and of a JVM that a test starts. */
public final class Agent {

    private static boolean isStarted;
    private static Worker worker;

    private Agent() {
    }

    /**
     * Connects before other agents start. The argument names, in Base64, a private file with opflip's port and a
     * secret. For a child JVM, the worker's port and a comma come first.
     */
    public static void premain(String argument, Instrumentation instrumentation) throws Exception {
        // A test may hand its own JVM's arguments on to a child.
        if (isStarted) {
            return;
        }
        isStarted = true;
        Internals.openPackagesWith(type -> openPackage(instrumentation, type));
        int comma = argument.indexOf(',');
        if (comma >= 0) {
            joinWorker(Integer.parseInt(argument.substring(0, comma)), argument.substring(comma + 1), instrumentation);
            return;
        }
        List<String> ticket = read(argument);
        Channel channel = new Channel(Integer.parseInt(ticket.get(0)));
        Reply setup = channel.ask(new Message(Protocol.HELLO).putInt(Protocol.VERSION).putString(ticket.get(1))
                .putString(System.getProperty("java.vm.name")));
        worker = new Worker(channel, instrumentation, setup, ticket.get(1));
    }

    private static void joinWorker(int port, String ticketFile, Instrumentation instrumentation)
            throws UnmodifiableClassException {
        Channel channel;
        String secret;
        try {
            secret = read(ticketFile).get(1);
            channel = new Channel(port);
        } catch (IOException | SecurityException outOfReach) {
            // opflip tells the user of a process that it has not heard from.
            return;
        }
        Reply setup = channel.ask(Message.of(secret.getBytes(StandardCharsets.UTF_8)));
        ChildJvm.start(channel, instrumentation, setup, port);
    }

    private static List<String> read(String ticketFile) throws IOException {
        String path = new String(Base64.getUrlDecoder().decode(ticketFile), StandardCharsets.UTF_8);
        return Files.readAllLines(Paths.get(path), StandardCharsets.UTF_8);
    }

    public static void main(String[] args) {
        worker.serve();
    }

    /** Through reflection, since Java 8 has no modules. It never gets here. */
    private static void openPackage(Instrumentation instrumentation, Class<?> type) {
        try {
            Method getModule = Class.class.getMethod("getModule");
            String name = type.getName().substring(0, type.getName().lastIndexOf('.'));
            Map<String, Set<Object>> opens =
                    Collections.singletonMap(name, Collections.singleton(getModule.invoke(Internals.class)));
            Instrumentation.class.getMethod("redefineModule",
                    getModule.getReturnType(), Set.class, Map.class, Map.class, Set.class, Map.class)
                    .invoke(instrumentation, getModule.invoke(type), Collections.emptySet(), Collections.emptyMap(),
                            opens, Collections.emptySet(), Collections.emptyMap());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot open the package of " + type, e);
        }
    }
}
