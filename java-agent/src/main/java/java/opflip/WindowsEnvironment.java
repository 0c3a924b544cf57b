package java.opflip;

import java.lang.reflect.Field;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/**
 * Leads each use of {@code System.getenv()} through the methods that {@link Looks} hears of. On Windows the map behind
 * it is a {@code HashMap}, whose inherited methods and kept views would read it unseen.
 */
final class WindowsEnvironment extends AbstractMap<String, String> {
    private final Map<String, String> real;

    private WindowsEnvironment(Map<String, String> real) {
        this.real = real;
    }

    /** Call it before the JDK is patched: at its first use, the JDK itself goes through the whole environment. */
    @SuppressWarnings("unchecked")
    static void install() throws ReflectiveOperationException {
        Map<String, String> unmodifiable = System.getenv();
        Field behind = Internals.field(unmodifiable.getClass(), "m");
        behind.set(unmodifiable, new WindowsEnvironment((Map<String, String>) behind.get(unmodifiable)));
    }

    @Override
    public String get(Object name) {
        return real.get(name);
    }

    @Override
    public boolean containsKey(Object name) {
        return real.containsKey(name);
    }

    /** Libraries that set variables for a test reach this map by reflection. */
    @Override
    public String put(String name, String value) {
        return real.put(name, value);
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return new AbstractSet<Entry<String, String>>() {
            @Override
            public Iterator<Entry<String, String>> iterator() {
                return real.entrySet().iterator();
            }

            @Override
            public int size() {
                return real.entrySet().size();
            }
        };
    }
}
