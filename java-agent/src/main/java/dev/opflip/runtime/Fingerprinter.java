package dev.opflip.runtime;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Hashes all that a static field reaches, so that equal state gives equal numbers in any loader or JVM.
 * Null and zero hash to 0.
 */
public final class Fingerprinter {
    /** Stands for state that is too large or cannot be read. */
    public static final long UNKNOWN = 0x05EE_D0FB_AD57_A7E5L;

    private static final int MAX_DEPTH = 300;
    private static final int ELEMENTS_PER_OBJECT = 32;

    private final Map<Object, Long> known = new IdentityHashMap<>();
    private final int maxObjectsPerField;
    private int objectsLeft;

    public Fingerprinter(int maxObjectsPerField) {
        this.maxObjectsPerField = maxObjectsPerField;
    }

    /** The fingerprint of each static field of an initialised class, by field name. */
    public Map<String, Long> staticsOf(Class<?> type) {
        Map<String, Long> fingerprints = new LinkedHashMap<>();
        for (Field field : Shape.declaredFields(type)) {
            if (Modifier.isStatic(field.getModifiers())) {
                fingerprints.put(field.getName(), ofStatic(field));
            }
        }
        return fingerprints;
    }

    public long ofStatic(Field field) {
        objectsLeft = maxObjectsPerField;
        try {
            return ofField(Internals.open(field), Reflection.UNSEEN, 0);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError unreadable) {
            known.clear();
            return UNKNOWN;
        }
    }

    private long ofField(Field field, Object owner, int depth) throws ReflectiveOperationException {
        Object value = field.get(owner);
        return field.getType().isPrimitive() ? bits(value) : of(value, depth);
    }

    private long of(Object value, int depth) throws ReflectiveOperationException {
        if (value == null) {
            return 0;
        }
        spend(1);
        Shape shape = Shape.of(value.getClass());
        switch (shape.kind) {
            case OPAQUE:
                return 1;
            case BOX:
                return mix(shape.name, bits(value));
            case TEXT:
                return mix(shape.name, ofText(value.toString()));
            default:
                break;
        }
        Long seen = known.putIfAbsent(value, shape.name);
        if (seen != null) {
            return seen;
        }
        if (depth > MAX_DEPTH) {
            throw new IllegalStateException("too deep to compare");
        }
        long hash = mix(shape.name, ofContents(value, shape, depth + 1));
        known.put(value, hash);
        return hash;
    }

    private long ofContents(Object value, Shape shape, int depth) throws ReflectiveOperationException {
        long hash = 0;
        switch (shape.kind) {
            case ARRAY:
                return ofArray(value, depth);
            case HASH_TABLE:
                // Summed, because identity hash codes decide where entries lie.
                List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
                for (Map.Entry<?, ?> entry : entries) {
                    long pair = mix(mix(1, of(entry.getKey(), depth)), of(entry.getValue(), depth));
                    hash = value instanceof LinkedHashMap ? mix(hash, pair) : hash + pair;
                }
                return hash;
            case REFERENCE:
                return of(((Reference<?>) value).get(), depth);
            case THREAD_LOCAL:
                return of(valueOnThisThread(value), depth);
            default:
                for (Field field : shape.fields) {
                    hash = mix(hash, ofField(field, value, depth));
                }
                return hash;
        }
    }

    private long ofArray(Object array, int depth) throws ReflectiveOperationException {
        spend(Array.getLength(array) / ELEMENTS_PER_OBJECT);
        if (!(array instanceof Object[])) {
            return Arrays.deepHashCode(new Object[] {array});
        }
        long hash = 0;
        for (Object element : (Object[]) array) {
            hash = mix(hash, of(element, depth));
        }
        return hash;
    }

    private void spend(int objects) {
        objectsLeft -= objects;
        if (objectsLeft < 0) {
            throw new IllegalStateException("too large to compare");
        }
    }

    /** Unlike {@code ThreadLocal.get}, this creates no initial value. */
    private static Object valueOnThisThread(Object local) throws ReflectiveOperationException {
        Method getMap = Internals.open(ThreadLocal.class.getDeclaredMethod("getMap", Thread.class));
        Object map = getMap.invoke(local, Thread.currentThread());
        if (map == null) {
            return null;
        }
        Object entry = Internals.open(map.getClass().getDeclaredMethod("getEntry", ThreadLocal.class))
                .invoke(map, local);
        return entry == null ? null : Internals.read(entry, "value");
    }

    private static long bits(Object box) {
        if (box instanceof Double || box instanceof Float) {
            return Double.doubleToRawLongBits(((Number) box).doubleValue());
        } else if (box instanceof Boolean) {
            return (Boolean) box ? 1 : 0;
        }
        return box instanceof Character ? (Character) box : ((Number) box).longValue();
    }

    static long ofText(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        long product = (hash + 1 ^ value) * 0x9E3779B97F4A7C15L;
        return product ^ product >>> 29;
    }
}
