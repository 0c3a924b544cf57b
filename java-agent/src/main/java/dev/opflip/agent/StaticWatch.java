package dev.opflip.agent;

import dev.opflip.runtime.Fingerprinter;
import dev.opflip.runtime.Internals;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fingerprints the static fields that a test has touched, in one run's loader. */
final class StaticWatch {
    /** At a checkpoint, after an initialiser and at the end of a run. */
    static final int MAX_OBJECTS_IN_FULL = 500_000;

    private static final long UNINITIALISED = Long.MIN_VALUE;
    /** After each stretch. */
    private static final int MAX_OBJECTS = 2_000;

    /** Class and field name by mark, as opflip gave them. */
    private static final Map<Integer, String[]> NAMES = new HashMap<>();

    private final Channel channel;
    private final ClassLoader loader;
    /** Null for a field that is not worth another try. */
    private final Map<Integer, Field> fields = new HashMap<>();

    StaticWatch(Channel channel, ClassLoader loader) {
        this.channel = channel;
        this.loader = loader;
    }

    long fingerprint(int mark) {
        try {
            Field field = fields.get(mark);
            if (field == null && !fields.containsKey(mark)) {
                String[] name = nameOf(mark);
                Class<?> owner = Class.forName(name[0], false, loader);
                if (!Internals.isInitialised(owner)) {
                    return Fingerprinter.UNKNOWN;
                }
                field = owner.getDeclaredField(name[1]);
            }
            long fingerprint = field == null ? Fingerprinter.UNKNOWN : new Fingerprinter(MAX_OBJECTS).ofStatic(field);
            fields.put(mark, fingerprint == Fingerprinter.UNKNOWN ? null : field);
            return fingerprint;
        } catch (ReflectiveOperationException | LinkageError unreadable) {
            fields.put(mark, null);
            return Fingerprinter.UNKNOWN;
        }
    }

    long[] inFull(List<String> names) {
        long[] fingerprints = new long[names.size()];
        for (int i = 0; i < fingerprints.length; i++) {
            String[] name = names.get(i).split("\\.");
            try {
                Class<?> owner = Class.forName(name[0].replace('/', '.'), false, loader);
                fingerprints[i] = Internals.isInitialised(owner)
                        ? new Fingerprinter(MAX_OBJECTS_IN_FULL).ofStatic(owner.getDeclaredField(name[1]))
                        : UNINITIALISED;
            } catch (ReflectiveOperationException | LinkageError unreadable) {
                fingerprints[i] = Fingerprinter.UNKNOWN;
            }
        }
        return fingerprints;
    }

    private String[] nameOf(int mark) {
        String[] name = NAMES.get(mark);
        if (name == null) {
            Reply reply = channel.ask(new Message(Message.FIELD).putInt(mark));
            name = new String[] {reply.getString().replace('/', '.'), reply.getString()};
            NAMES.put(mark, name);
        }
        return name;
    }
}
