package dev.opflip.agent;

import dev.opflip.frameworks.Filters;
import dev.opflip.frameworks.Node;
import dev.opflip.frameworks.Observer;
import dev.opflip.frameworks.Suite;
import dev.opflip.frameworks.Target;
import dev.opflip.runtime.Protocol.Framework;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Runs test classes without opflip, up to the first failure, so that users can see it for themselves. */
public final class Reproduce implements Observer {
    private static final String ALL = "all";

    private final Deque<Node> open = new ArrayDeque<>();
    /** The ids of those that fail each time. If there are any, a flaky test's failure is passed over. */
    private final List<String> failing;
    private boolean failed;

    private Reproduce(List<String> failing) {
        this.failing = failing;
    }

    /**
     * Takes the file that src/run/reproduce.rs wrote. It starts the tests' JVM as that file says, and
     * is that JVM's main class too, with a second argument: a test class, or {@code all}.
     */
    public static void main(String[] args) throws IOException, InterruptedException {
        String file = Paths.get(args[0]).toAbsolutePath().toString();
        List<String> plan = Arrays.asList(
                new String(Files.readAllBytes(Paths.get(file)), StandardCharsets.UTF_8).split("\0"));
        if (args.length > 1) {
            System.exit(passes(plan, args[1].equals(ALL) ? values(plan, "class") : Arrays.asList(args[1])) ? 0 : 1);
        }
        boolean perClass = plan.contains("jvm-per-class true") && values(plan, "suite-file").isEmpty();
        for (String part : perClass ? values(plan, "class") : Arrays.asList(ALL)) {
            List<String> command = values(plan, "command");
            Collections.addAll(command, Reproduce.class.getName(), file, part);
            ProcessBuilder jvm = new ProcessBuilder(command).directory(new File(values(plan, "directory").get(0)));
            forEachPair(plan, "variable", jvm.environment()::put);
            if (jvm.inheritIO().start().waitFor() != 0) {
                System.err.println("The tests failed.");
                System.exit(1);
            }
        }
        System.err.println("The tests passed.");
    }

    private static boolean passes(List<String> plan, List<String> classes) {
        forEachPair(plan, "property", System::setProperty);
        List<Target> targets = new ArrayList<>();
        classes.forEach(name -> targets.add(new Target(Framework.ANY, name, Collections.emptyList())));
        Filters filters = new Filters(values(plan, "included-group"), values(plan, "excluded-group"),
                values(plan, "suite-file"), values(plan, "excluded-method"), values(plan, "included-test"),
                values(plan, "listener"));
        Reproduce observer = new Reproduce(values(plan, "failing"));
        Suite suite = new Suite(filters);
        suite.run(targets, observer);
        suite.close();
        return !observer.failed;
    }

    private static List<String> values(List<String> plan, String kind) {
        return plan.stream().filter(record -> record.startsWith(kind + " "))
                .map(record -> record.substring(kind.length() + 1)).collect(Collectors.toCollection(ArrayList::new));
    }

    private static void forEachPair(List<String> plan, String kind, BiConsumer<String, String> action) {
        values(plan, kind).stream().map(pair -> pair.split("=", 2)).forEach(pair -> action.accept(pair[0], pair[1]));
    }

    @Override
    public synchronized void started(Node node) {
        open.push(node);
    }

    @Override
    public synchronized void failed(Throwable failure) {
        if (!failing.isEmpty() && !open.isEmpty() && !failing.contains(open.peek().id)) {
            return;
        }
        failed = true;
        System.err.println("FAILED: " + (open.isEmpty() ? "the suite" : open.peek().name));
        failure.printStackTrace();
    }

    @Override
    public synchronized void finished(String id) {
        open.removeIf(node -> node.id.equals(id));
    }

    @Override
    public synchronized boolean isDecided() {
        return failed;
    }
}
