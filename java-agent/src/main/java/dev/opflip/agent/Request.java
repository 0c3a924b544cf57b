package dev.opflip.agent;

import dev.opflip.frameworks.Target;
import dev.opflip.runtime.Protocol.Framework;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One order to run tests. {@code src/jvm/worker/request.rs} writes it and explains its fields. */
final class Request {
    /** What one test may use before it counts as hung. */
    static final class Budget {
        final long ticks;
        final long work;
        final long cpuNanos;
        final long waitNanos;

        Budget(Reply reply) {
            ticks = reply.getLong();
            work = reply.getLong();
            cpuNanos = reply.getLong();
            waitNanos = reply.getLong();
        }
    }

    final Set<String> swaps;
    final int[] mutants;
    final boolean profile;
    final boolean record;
    final boolean goesOn;
    final boolean pauses;
    final List<Target> targets = new ArrayList<>();
    final Set<String> tolerated;
    final Set<String> chosen;
    final Set<String> aroundChosen;
    final String last;
    final int maxTests;
    final int longestArray;
    private final Budget defaultBudget;
    private final Map<String, Budget> budgets = new HashMap<>();

    Request(Reply reply) {
        swaps = new HashSet<>(reply.getStrings());
        mutants = reply.getInts();
        profile = reply.getBoolean();
        record = reply.getBoolean();
        goesOn = reply.getBoolean();
        pauses = reply.getBoolean();
        for (int left = reply.getInt(); left > 0; left--) {
            targets.add(new Target(Framework.values()[reply.getByte()], reply.getString(), reply.getStrings()));
        }
        tolerated = new HashSet<>(reply.getStrings());
        chosen = new HashSet<>(reply.getStrings());
        aroundChosen = new HashSet<>(reply.getStrings());
        last = reply.getString();
        maxTests = reply.getInt();
        longestArray = reply.getInt();
        defaultBudget = new Budget(reply);
        for (int left = reply.getInt(); left > 0; left--) {
            budgets.put(reply.getString(), new Budget(reply));
        }
    }

    /** The suite itself has the empty id. */
    Budget budget(String id) {
        return budgets.getOrDefault(id, defaultBudget);
    }
}
