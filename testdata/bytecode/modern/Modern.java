import java.io.StringReader;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntBinaryOperator;

/** What later versions of Java put in a class file. */
@Modern.Note(values = {@Deprecated}, kind = ElementType.TYPE)
public class Modern {
    static final String ODD_TEXT = "\0\u00e9\ud83d\ude00";
    static final String LONE_SURROGATE = "\ud800";

    @Target(ElementType.TYPE_USE)
    @Retention(RetentionPolicy.RUNTIME)
    @interface Checked {}

    @interface Note {
        Deprecated[] values() default {};

        ElementType kind() default ElementType.METHOD;
    }

    enum Size {
        SMALL,
        LARGE
    }

    record Point(@Checked int x, int y) {
        int sum() {
            return x + y;
        }
    }

    static class Base {
        static int inherited;
    }

    static class Derived extends Base {}

    public static int lambdas(int a, int[] values) {
        IntBinaryOperator step = (sum, value) -> value > a ? sum + value : sum - 1;
        return Arrays.stream(values).reduce(0, step) + new Point(a, 2).sum();
    }

    public static String switches(String text, boolean large) {
        int base = switch (large ? Size.LARGE : Size.SMALL) {
            case SMALL -> 1;
            case LARGE -> 10;
        };
        return switch (text) {
            case "a" -> "first " + (base + 1);
            case "b" -> "";
            default -> text;
        };
    }

    public static int resources(String text) throws Exception {
        try (StringReader reader = new StringReader(text)) {
            return reader.read() + 1;
        }
    }

    public static int annotated(int a, @Note String text) {
        int doubled = a + a;
        @Checked Object value = new @Checked StringBuilder(a > 0 ? "x" : "yy");
        try {
            return value instanceof @Checked CharSequence chars ? chars.length() * doubled + text.length() : 0;
        } catch (@Checked NullPointerException e) {
            return -doubled;
        }
    }

    public static Optional<String> optional(String text) {
        return Optional.ofNullable(text);
    }

    public static List<Integer> list(int a) {
        return a > 0 ? List.of(a) : a < 0 ? Collections.emptyList() : List.of(0);
    }

    public static Set<Integer> set(int a) {
        return Set.of(a);
    }

    public static Map<Integer, Long> map(int a, long b) {
        return Map.of(a, b);
    }

    public static Boolean boxedBoolean(boolean a) {
        return a;
    }

    public static Long boxedLong(long a) {
        return a;
    }

    public static int statics(int a) {
        assert a != 7;
        Derived.inherited = a;
        return System.out == null ? 0 : Derived.inherited;
    }

    public static int swallowsEverything(int a) {
        while (a == 7) {
            try {
                while (a > 0) {
                    Thread.onSpinWait();
                }
            } catch (Throwable ignored) {
                Thread.onSpinWait();
            }
        }
        return a;
    }
}
