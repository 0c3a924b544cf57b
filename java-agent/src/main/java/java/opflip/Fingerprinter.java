package java.opflip;

import dev.opflip.runtime.Protocol;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Hashes all that a static field reaches, so that equal state gives equal numbers in any JVM. The lowest
 * bit is set if code could change that state. A field that is not final and holds null or zero gives 1.
 * A field has the number that its initialiser left only while it holds those very objects. The next bit is
 * for {@link Protocol#IS_RENEWED}.
 */
public final class Fingerprinter {
    private static final long[] UNSET = {1, 0, 0};

    private static final int MAX_OBJECTS = 2_000;
    private static final int MAX_DEPTH = 300;
    private static final int ELEMENTS_PER_OBJECT = 32;

    /** By field name, the fingerprint, {@link #identities} and {@link #opaqueIdentities} after the initialiser. */
    private static final ClassValue<Map<String, long[]>> PRISTINE = new Readings();
    /** The same at the last look. */
    private static final ClassValue<Map<String, long[]>> LAST = new Readings();

    private final Map<Object, Long> known = new IdentityHashMap<>();
    private final Predicate<Class<?>> isPlainData;
    private int objectsLeft = MAX_OBJECTS;
    private boolean isMutable;
    /** Tells apart, within one JVM, objects that are alike, such as any two lambdas. */
    private long identities;
    private long opaqueIdentities;

    private Fingerprinter(Predicate<Class<?>> isPlainData) {
        this.isPlainData = isPlainData;
    }

    /** The fingerprint of each static field of a class that has just been initialised, by field name. */
    public static Map<String, Long> staticsOf(Class<?> type, Predicate<Class<?>> isPlainData) {
        Map<String, Long> fingerprints = new LinkedHashMap<>();
        for (Field field : Shape.declaredFields(type)) {
            if (Modifier.isStatic(field.getModifiers())) {
                long[] pristine = new Fingerprinter(isPlainData).read(field);
                PRISTINE.get(type).put(field.getName(), pristine);
                fingerprints.put(field.getName(), pristine[0]);
            }
        }
        return fingerprints;
    }

    public static long ofStatic(Field field, Predicate<Class<?>> isPlainData) {
        long[] pristine = PRISTINE.get(field.getDeclaringClass()).getOrDefault(field.getName(), UNSET);
        if (pristine[0] == Protocol.UNKNOWN_STATE) {
            return Protocol.UNKNOWN_STATE;
        }
        long[] now = new Fingerprinter(isPlainData).read(field);
        long[] last = LAST.get(field.getDeclaringClass()).put(field.getName(), now);
        long renewed = Arrays.equals(now, last == null ? pristine : last) ? 0 : Protocol.IS_RENEWED;
        if (Arrays.equals(now, pristine)) {
            return pristine[0] | renewed;
        }
        boolean isComparable = now[0] != Protocol.UNKNOWN_STATE && now[2] == pristine[2];
        return isComparable ? mix(now[0], pristine[0]) << 2 | renewed | 1 : Protocol.UNKNOWN_STATE;
    }

    private long[] read(Field field) {
        try {
            long hash = ofField(Internals.open(field), Reflection.UNSEEN, 0);
            return new long[] {mix(-1, hash) << 2 | (isMutable ? 1 : 0), identities, opaqueIdentities};
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError unreadable) {
            return new long[] {Protocol.UNKNOWN_STATE, 0, 0};
        }
    }

    private long ofField(Field field, Object owner, int depth) throws ReflectiveOperationException {
        isMutable |= !Modifier.isFinal(field.getModifiers());
        Object value = field.get(owner);
        if (field.isSynthetic() && field.getName().endsWith("$VALUES")) {
            // An enum hands out only copies of this array.
            return ofElements((Object[]) value, depth);
        }
        return field.getType().isPrimitive() ? bits(value) : of(value, depth);
    }

    private long of(Object value, int depth) throws ReflectiveOperationException {
        if (value == null) {
            return 0;
        }
        spend(1);
        Shape shape = Shape.of(value.getClass());
        if (shape.kind == Shape.Kind.BOX) {
            return mix(shape.name, bits(value));
        } else if (shape.kind == Shape.Kind.TEXT) {
            int flags = value instanceof Pattern ? ((Pattern) value).flags() : 0;
            return mix(shape.name + flags, ofText(value.toString()));
        } else if (depth > MAX_DEPTH || !shape.isComparable(isPlainData)) {
            throw new IllegalStateException("cannot be compared");
        }
        identities = mix(identities, System.identityHashCode(value));
        if (shape.isOpaque) {
            opaqueIdentities = mix(opaqueIdentities, System.identityHashCode(value));
        }
        Long seen = known.putIfAbsent(value, shape.name);
        if (seen != null) {
            return seen;
        }
        isMutable |= shape.kind == Shape.Kind.HASH_TABLE
                || shape.kind == Shape.Kind.ARRAY && Array.getLength(value) > 0;
        long hash = mix(shape.name, ofContents(value, shape, depth + 1));
        known.put(value, hash);
        return hash;
    }

    private long ofContents(Object value, Shape shape, int depth) throws ReflectiveOperationException {
        long hash = 0;
        switch (shape.kind) {
            case ARRAY:
                spend(Array.getLength(value) / ELEMENTS_PER_OBJECT);
                return value instanceof Object[]
                        ? ofElements((Object[]) value, depth) : ofNumbers(value);
            case HASH_TABLE:
                // Summed, because identity hash codes decide where entries lie.
                List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
                for (Map.Entry<?, ?> entry : entries) {
                    long pair = mix(mix(1, of(entry.getKey(), depth)), of(entry.getValue(), depth));
                    hash = value instanceof LinkedHashMap ? mix(hash, pair) : hash + pair;
                }
                return hash;
            default:
                if (value instanceof ThreadLocal) {
                    isMutable = true;
                    Object[] held = ThreadLocals.valueOf(value);
                    hash = held == null ? -1 : of(held[0], depth);
                }
                for (Field field : shape.fields()) {
                    hash = mix(hash, ofField(field, value, depth));
                }
                return hash;
        }
    }

    private long ofElements(Object[] array, int depth) throws ReflectiveOperationException {
        long hash = 0;
        for (Object element : array) {
            hash = mix(hash, of(element, depth));
        }
        return hash;
    }

    private static long ofNumbers(Object array) {
        long hash = 0;
        if (array instanceof long[]) {
            for (long element : (long[]) array) {
                hash = mix(hash, element);
            }
        } else if (array instanceof double[]) {
            for (double element : (double[]) array) {
                hash = mix(hash, Double.doubleToRawLongBits(element));
            }
        } else {
            // Unlike that of longer numbers, this changes with any one element.
            hash = Arrays.deepHashCode(new Object[] {array});
        }
        return hash;
    }

    private void spend(int objects) {
        objectsLeft -= objects;
        if (objectsLeft < 0) {
            throw new IllegalStateException("too large to compare");
        }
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

    private static final class Readings extends ClassValue<Map<String, long[]>> {
        @Override
        protected Map<String, long[]> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    }
}
