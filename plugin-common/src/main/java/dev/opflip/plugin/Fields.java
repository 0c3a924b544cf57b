package dev.opflip.plugin;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An object in a request to the binary. The request's shape is defined in {@code src/options/build}. */
public final class Fields {
    private final Map<String, Object> values = new LinkedHashMap<>();

    /** For a boolean, or for what is JSON already. */
    public Fields put(String name, Object value) {
        values.put(name, value);
        return this;
    }

    public Fields text(String name, Object value) {
        return put(name, value.toString());
    }

    public Fields list(String name, Iterable<?> items) {
        return put(name, texts(items));
    }

    /** An option is a list of texts, whatever its type. One that is unset or empty is left to the binary. */
    public Fields option(String name, Object value) {
        List<String> texts = texts(value);
        return texts.isEmpty() ? this : put(name, texts);
    }

    public Map<String, Object> toMap() {
        return values;
    }

    private static List<String> texts(Object value) {
        List<String> texts = new ArrayList<>();
        if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((key, item) -> texts.add(key + "=" + (item == null ? "" : item)));
        } else if (value instanceof Iterable && !(value instanceof java.nio.file.Path)) {
            ((Iterable<?>) value).forEach(item -> texts.addAll(texts(item)));
        } else if (value != null) {
            texts.add(value.toString());
        }
        return texts;
    }
}
