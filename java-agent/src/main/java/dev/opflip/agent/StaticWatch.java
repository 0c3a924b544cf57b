package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.lang.reflect.Field;
import java.opflip.Fingerprinter;
import java.opflip.Internals;
import java.util.HashMap;
import java.util.Map;

/** Fingerprints the static fields of marked classes: after their initialisers, and after a test has touched them. */
final class StaticWatch {
    private final Channel channel;
    /** By mark. Null for one that stands for no field that can be read. */
    private final Map<Integer, Field> fields = new HashMap<>();

    StaticWatch(Channel channel) {
        this.channel = channel;
    }

    void initialised(Class<?> type) {
        Map<String, Long> statics = Fingerprinter.staticsOf(type, this::isPlainData);
        Message message = new Message(Protocol.INITIALISED).putString(Transformer.internalName(type));
        message.putInt(statics.size());
        statics.forEach((name, fingerprint) -> message.putString(name).putLong(fingerprint));
        channel.queue(message);
    }

    long fingerprint(int mark) {
        if (!fields.containsKey(mark)) {
            fields.put(mark, find(mark));
        }
        Field field = fields.get(mark);
        try {
            // Reading it would run the initialiser. The mark may be of another loader's class.
            boolean isReadable = field != null && Internals.isInitialised(field.getDeclaringClass());
            return isReadable ? Fingerprinter.ofStatic(field, this::isPlainData) : Protocol.UNKNOWN_STATE;
        } catch (ReflectiveOperationException unreadable) {
            return Protocol.UNKNOWN_STATE;
        }
    }

    /** Whether its objects hold all their state in their fields, or else use it through marked code. */
    private boolean isPlainData(Class<?> type) {
        return channel.ask(new Message(Protocol.CLASS).putString(Transformer.internalName(type))).getBoolean();
    }

    private Field find(int mark) {
        Reply reply = channel.ask(new Message(Protocol.FIELD).putInt(mark));
        if (!reply.getBoolean()) {
            return null;
        }
        try {
            String name = reply.getString().replace('/', '.');
            Class<?> owner = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            return owner.getDeclaredField(reply.getString());
        } catch (ReflectiveOperationException | LinkageError unreadable) {
            return null;
        }
    }
}
