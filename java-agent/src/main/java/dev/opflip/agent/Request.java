package dev.opflip.agent;

import dev.opflip.frameworks.Framework;
import dev.opflip.frameworks.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One order to run tests. {@code src/worker/request.rs} writes it and explains its fields. */
final class Request {
    enum Loader { SYSTEM, KEPT, NEWLY_KEPT, THROWAWAY }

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
    final Loader loader;
    final int[] mutants;
    final boolean profile;
    final boolean record;
    final boolean skipAfterFailure;
    final List<Target> targets = new ArrayList<>();
    final Set<String> tolerated;
    /** By node id, the static fields to read once it has finished, as {@code a/B.field}. */
    final Map<String, List<String>> checkpoints = new HashMap<>();
    final int maxTests;
    final int longestArray;
    private final Budget defaultBudget;
    private final Map<String, Budget> budgets = new HashMap<>();

    Request(Reply reply) {
        swaps = new HashSet<>(reply.getStrings());
        loader = Loader.values()[reply.getByte()];
        mutants = new int[reply.getInt()];
        for (int i = 0; i < mutants.length; i++) {
            mutants[i] = reply.getInt();
        }
        profile = reply.getBoolean();
        record = reply.getBoolean();
        skipAfterFailure = reply.getBoolean();
        for (int left = reply.getInt(); left > 0; left--) {
            targets.add(new Target(Framework.values()[reply.getByte()], reply.getString(), reply.getStrings()));
        }
        tolerated = new HashSet<>(reply.getStrings());
        for (int left = reply.getInt(); left > 0; left--) {
            checkpoints.put(reply.getString(), reply.getStrings());
        }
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
