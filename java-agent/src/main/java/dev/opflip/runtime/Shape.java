package dev.opflip.runtime;

import java.io.File;
import java.io.PrintStream;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** How {@link Fingerprinter} reads the objects of one class. */
final class Shape {
    enum Kind { OPAQUE, BOX, TEXT, ARRAY, HASH_TABLE, REFERENCE, THREAD_LOCAL, FIELDS }

    private static final List<Class<?>> BOXES = Arrays.asList(Boolean.class, Character.class, Byte.class,
            Short.class, Integer.class, Long.class, Float.class, Double.class);
    /** JDK values that fill caches inside themselves. */
    private static final List<Class<?>> TEXTS = Arrays.asList(String.class, Class.class, BigInteger.class,
            BigDecimal.class, Locale.class, Charset.class, Pattern.class, File.class, Path.class, URI.class,
            URL.class, Enum.class, TimeZone.class);
    private static final List<Class<?>> HASH_TABLES = Arrays.asList(HashMap.class, Hashtable.class,
            ConcurrentHashMap.class, IdentityHashMap.class, WeakHashMap.class);
    /** These lead into the rest of the JVM. */
    private static final List<Class<?>> OPAQUES = Arrays.asList(ClassLoader.class, Thread.class, ThreadGroup.class,
            ReferenceQueue.class, PrintStream.class, FileSystem.class);
    private static final List<String> OPAQUE_PREFIXES = Arrays.asList("java.lang.reflect.", "java.lang.invoke.",
            "java.lang.Module", "java.security.AccessControlContext", "java.util.logging.", "org.slf4j.",
            "ch.qos.logback.", "org.apache.logging.", "org.apache.log4j.", "org.apache.commons.logging.");
    /** Fields that JDK objects fill when they are merely read. */
    private static final List<String> JDK_CACHES = Arrays.asList("hash", "hashCode", "keySet", "values",
            "entrySet", "navigableKeySet", "descendingMap", "modCount", "toStringCache", "stackTrace", "depth");

    private static final ClassValue<Shape> SHAPES = new ClassValue<Shape>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    final Kind kind;
    final long name;
    final List<Field> fields = new ArrayList<>();

    private Shape(Class<?> type) {
        kind = kindOf(type);
        name = Fingerprinter.ofText(withoutSerialNumber(type.getName()));
        for (Class<?> owner = type; kind == Kind.FIELDS && owner != null; owner = owner.getSuperclass()) {
            for (Field field : declaredFields(owner)) {
                boolean cache = owner.getClassLoader() == null && JDK_CACHES.contains(field.getName());
                if (!cache && !Modifier.isStatic(field.getModifiers())) {
                    fields.add(Internals.open(field));
                }
            }
        }
    }

    static Shape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** None, if one has a type from an optional library that is absent. */
    static Field[] declaredFields(Class<?> type) {
        try {
            return type.getDeclaredFields();
        } catch (LinkageError absent) {
            return new Field[0];
        }
    }

    private static String withoutSerialNumber(String className) {
        for (String generated : new String[] {"$$", "$Proxy", "$MockitoMock"}) {
            if (className.contains(generated)) {
                return generated;
            }
        }
        return className;
    }

    private static Kind kindOf(Class<?> type) {
        // The methods of a user's subclass are never called.
        boolean jdk = type.getClassLoader() == null;
        if (type.isArray()) {
            return Kind.ARRAY;
        } else if (BOXES.contains(type)) {
            return Kind.BOX;
        } else if (jdk && isOneOf(type, TEXTS)) {
            return Kind.TEXT;
        } else if (jdk && isOneOf(type, HASH_TABLES)) {
            return Kind.HASH_TABLE;
        } else if (jdk && Reference.class.isAssignableFrom(type)) {
            return Kind.REFERENCE;
        } else if (ThreadLocal.class.isAssignableFrom(type)) {
            return Kind.THREAD_LOCAL;
        }
        for (String prefix : OPAQUE_PREFIXES) {
            if (type.getName().startsWith(prefix)) {
                return Kind.OPAQUE;
            }
        }
        return isOneOf(type, OPAQUES) ? Kind.OPAQUE : Kind.FIELDS;
    }

    private static boolean isOneOf(Class<?> type, List<Class<?>> supertypes) {
        for (Class<?> supertype : supertypes) {
            if (supertype.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }
}
