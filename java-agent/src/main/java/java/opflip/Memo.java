package java.opflip;

import java.lang.reflect.Member;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Results of a test framework's reflective look-ups. They are kept with their class, and go when it goes. */
public final class Memo {
    private static final ClassValue<Map<Key, Object>> RESULTS = new ClassValue<Map<Key, Object>>() {
        @Override
        protected Map<Key, Object> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private Memo() {
    }

    public static boolean has(int method, Object element, Object second, Object third) {
        return get(method, element, second, third) != null;
    }

    public static Object get(int method, Object element, Object second, Object third) {
        Class<?> owner = ownerOf(element);
        return owner == null ? null : RESULTS.get(owner).get(new Key(method, element, second, third));
    }

    public static void put(Object result, int method, Object element, Object second, Object third) {
        Class<?> owner = ownerOf(element);
        if (owner != null && result != null) {
            RESULTS.get(owner).put(new Key(method, element, second, third), result);
        }
    }

    private static Class<?> ownerOf(Object element) {
        if (element instanceof Class) {
            return (Class<?>) element;
        }
        return element instanceof Member ? ((Member) element).getDeclaringClass() : null;
    }

    /** The other arguments are classes and enum constants, and so compare by identity. */
    private static final class Key {
        private final int method;
        private final Object element;
        private final Object second;
        private final Object third;

        Key(int method, Object element, Object second, Object third) {
            this.method = method;
            this.element = element;
            this.second = second;
            this.third = third;
        }

        @Override
        public int hashCode() {
            return (element.hashCode() * 31 + System.identityHashCode(second)) * 31 + method;
        }

        @Override
        public boolean equals(Object other) {
            Key key = (Key) other;
            return method == key.method && second == key.second && third == key.third && element.equals(key.element);
        }
    }
}
