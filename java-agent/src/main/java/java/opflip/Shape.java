package java.opflip;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** How {@link Fingerprinter} reads the objects of one class. */
final class Shape {
    enum Kind { BOX, TEXT, ARRAY, HASH_TABLE, FIELDS }

    private static final List<Class<?>> BOXES = Arrays.asList(Boolean.class, Character.class, Byte.class,
            Short.class, Integer.class, Long.class, Float.class, Double.class);
    /** Immutable JDK values, which may fill caches inside themselves. */
    private static final List<Class<?>> TEXTS = Arrays.asList(String.class, Class.class, BigInteger.class,
            BigDecimal.class, Locale.class, Charset.class, Pattern.class, Enum.class, ZoneId.class);
    private static final List<Class<?>> HASH_TABLES = Arrays.asList(HashMap.class, Hashtable.class,
            ConcurrentHashMap.class, IdentityHashMap.class);
    /** Fields that JDK objects fill when they are merely read, or from a counter. */
    private static final List<String> JDK_CACHES = Arrays.asList("hash", "hashCode", "keySet", "values",
            "entrySet", "navigableKeySet", "descendingMap", "modCount", "toStringCache", "threadLocalHashCode");

    private static final ClassValue<Shape> SHAPES = new ClassValue<Shape>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    final Kind kind;
    final long name;
    /** Whether its objects may differ though their fields do not. */
    final boolean isOpaque;
    private final Class<?> type;
    private Boolean isComparable;
    private List<Field> fields;

    private Shape(Class<?> type) {
        this.type = type;
        kind = kindOf(type);
        // That of a lambda differs from one JVM to the next.
        boolean isLambda = type.getName().contains("$$Lambda");
        name = isLambda ? 0 : Fingerprinter.ofText(type.getName());
        isOpaque = isLambda || type == Object.class;
    }

    static Shape of(Class<?> type) {
        return SHAPES.get(type);
    }

    synchronized boolean isComparable(Predicate<Class<?>> isPlainData) {
        if (isComparable == null) {
            boolean all = true;
            for (Class<?> each = type; kind == Kind.FIELDS && each != null; each = each.getSuperclass()) {
                all = all && isPlainData.test(each);
            }
            isComparable = all;
        }
        return isComparable;
    }

    synchronized List<Field> fields() {
        if (fields == null) {
            List<Field> found = new ArrayList<>();
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    boolean cache = owner.getClassLoader() == null && JDK_CACHES.contains(field.getName());
                    if (!cache && !Modifier.isStatic(field.getModifiers())) {
                        found.add(Internals.open(field));
                    }
                }
            }
            fields = found;
        }
        return fields;
    }

    /** None, if one has a type from an optional library that is absent. */
    static Field[] declaredFields(Class<?> type) {
        try {
            return type.getDeclaredFields();
        } catch (LinkageError absent) {
            return new Field[0];
        }
    }

    private static Kind kindOf(Class<?> type) {
        // The methods of a user's subclass are never called.
        boolean jdk = type.getClassLoader() == null;
        if (type.isArray()) {
            return Kind.ARRAY;
        } else if (BOXES.contains(type)) {
            return Kind.BOX;
        } else if (jdk && TEXTS.stream().anyMatch(text -> text.isAssignableFrom(type))) {
            return Kind.TEXT;
        } else if (jdk && HASH_TABLES.stream().anyMatch(table -> table.isAssignableFrom(type))) {
            return Kind.HASH_TABLE;
        }
        return Kind.FIELDS;
    }
}
