package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.lang.reflect.Field;
import java.opflip.Reflection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Asks opflip, once for each, for the marks of the static fields that reflection reaches. */
final class FieldMarks implements Reflection.Marks {
    private final Channel channel;
    private final Set<String> projectClasses;
    private final Map<String, Integer> known = new ConcurrentHashMap<>();

    FieldMarks(Channel channel, Set<String> projectClasses) {
        this.channel = channel;
        this.projectClasses = projectClasses;
    }

    @Override
    public int of(Field field, boolean isWrite) {
        String owner = Transformer.internalName(field.getDeclaringClass());
        if (!projectClasses.contains(owner)) {
            return -1;
        }
        String key = owner + '.' + field.getName() + '.' + isWrite;
        Integer mark = known.get(key);
        if (mark == null) {
            Reply reply = channel.ask(
                    new Message(Protocol.MARK).putString(owner).putString(field.getName()).putBoolean(isWrite));
            mark = reply.getBoolean() ? reply.getInt() : -1;
            known.put(key, mark);
        }
        return mark;
    }
}
