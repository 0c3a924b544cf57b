package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.opflip.Internals;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The entry point of a worker JVM. */
public final class Agent {

    private static Worker worker;

    private Agent() {
    }

    /** Connects before other agents start. The argument names a private file with opflip's port and a secret. */
    public static void premain(String ticketFile, Instrumentation instrumentation) throws Exception {
        List<String> ticket = Files.readAllLines(Paths.get(ticketFile), StandardCharsets.UTF_8);
        Internals.openPackagesWith(type -> openPackage(instrumentation, type));
        Channel channel = new Channel(Integer.parseInt(ticket.get(0)));
        Reply setup = channel.ask(new Message(Protocol.HELLO).putInt(Protocol.VERSION).putString(ticket.get(1)));
        worker = new Worker(channel, instrumentation, setup);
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
