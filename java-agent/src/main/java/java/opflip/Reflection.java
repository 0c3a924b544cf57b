package java.opflip;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Called by {@link Field}, so that a static field counts as touched however a test gets to it. */
public final class Reflection {
    /** Finds the mark that an instruction would have for the same access. */
    public interface Marks {
        /** Negative for a field that is not the project's state. */
        int of(Field field, boolean isWrite);
    }

    /** The owner to give for a read that is not a test's. A static field ignores it. */
    static final Object UNSEEN = new Object();

    private static volatile Marks marks;

    private Reflection() {
    }

    /** Call it before {@link Field} is patched. */
    public static void markWith(Marks source) {
        marks = source;
    }

    public static void read(Object field, Object owner) {
        touch((Field) field, owner, false);
    }

    public static void write(Object field, Object owner) {
        touch((Field) field, owner, true);
    }

    private static void touch(Field field, Object owner, boolean isWrite) {
        if (owner != UNSEEN && Modifier.isStatic(field.getModifiers())) {
            int mark = marks.of(field, isWrite);
            if (mark >= 0) {
                Probes.touch(mark);
            }
        }
    }
}
