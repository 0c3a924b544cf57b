package dev.opflip.agent;

import dev.opflip.frameworks.Filters;
import dev.opflip.frameworks.Framework;
import dev.opflip.frameworks.Node;
import dev.opflip.frameworks.Observer;
import dev.opflip.frameworks.Suite;
import dev.opflip.frameworks.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Runs test classes without opflip, up to the first failure, so that users can see it for themselves. */
public final class Reproduce implements Observer {
    private final Deque<Node> open = new ArrayDeque<>();
    private boolean failed;

    private Reproduce() {
    }

    /**
     * Each line of the named file is a test class, {@code +group}, {@code -group}, {@code @suite} or
     * {@code ~Class#method}, to leave out.
     */
    public static void main(String[] args) throws IOException {
        List<Target> targets = new ArrayList<>();
        List<String> included = new ArrayList<>();
        List<String> excluded = new ArrayList<>();
        List<String> suiteFiles = new ArrayList<>();
        List<String> methods = new ArrayList<>();
        for (String line : Files.readAllLines(Paths.get(args[0]))) {
            if (line.startsWith("+") || line.startsWith("-")) {
                (line.startsWith("+") ? included : excluded).add(line.substring(1));
            } else if (line.startsWith("@")) {
                suiteFiles.add(line.substring(1));
            } else if (line.startsWith("~")) {
                methods.add(line.substring(1));
            } else {
                targets.add(new Target(Framework.ANY, line, Collections.emptyList()));
            }
        }
        Reproduce observer = new Reproduce();
        Filters filters = new Filters(included, excluded, suiteFiles, methods);
        new Suite(ClassLoader.getSystemClassLoader(), filters).run(targets, true, observer);
        System.err.println(observer.failed ? "The tests failed." : "The tests passed.");
        System.exit(observer.failed ? 1 : 0);
    }

    @Override
    public synchronized void started(Node node) {
        open.push(node);
    }

    @Override
    public synchronized void failed(Throwable failure) {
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
