// Each class is named for a mutator, and marks some code with what that mutator must make of it.
// The tests compile both versions. Some mutant of the first must behave just like the second.
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

// PIT's
class CONDITIONALS_BOUNDARY { public static Object f(int a, int b) { return /*{*/ a < b /*| a <= b }*/; } }
class NEGATE_CONDITIONALS { public static Object f(int a, int b) { return /*{*/ a == b /*| a != b }*/; } }
class INCREMENTS { public static Object f(int a, int b) { /*{*/ a++ /*| a-- }*/; return a; } }
class REMOVE_INCREMENTS { public static Object f(int a, int b) { /*{*/ a += 3; /*|  }*/ return a; } }
class INVERT_NEGS { public static Object f(double a, double b) { return /*{*/ -a /*| a }*/; } }
class MATH { public static Object f(int a, int b) { return /*{*/ a * b /*| a / b }*/; } }
class VOID_METHOD_CALLS {
    public static Object f(StringBuilder out, int a) { /*{*/ out.setLength(2); /*|  }*/ return out.length(); }
}
class TRUE_RETURNS { public static boolean f(int a, int b) { return /*{*/ a < b /*| true }*/; } }
class FALSE_RETURNS { public static boolean f(int a, int b) { return /*{*/ a < b /*| false }*/; } }
class PRIMITIVE_RETURNS { public static long f(long a, long b) { return /*{*/ a /*| 0 }*/; } }
class EMPTY_RETURNS { public static String f(String s, String t) { return /*{*/ s /*| "" }*/; } }
class NULL_RETURNS { public static Object f(String s, String t) { return /*{*/ s /*| null }*/; } }
class REMOVE_CONDITIONALS_EQUAL_IF {
    public static Object f(String s, String t) { return /*{*/ s == null /*| true }*/; }
}
class REMOVE_CONDITIONALS_EQUAL_ELSE { public static Object f(int a, int b) { return /*{*/ a == b /*| false }*/; } }
class REMOVE_CONDITIONALS_ORDER_IF { public static Object f(long a, long b) { return /*{*/ a < b /*| true }*/; } }
class REMOVE_CONDITIONALS_ORDER_ELSE { public static Object f(int a, int b) { return /*{*/ a < b /*| false }*/; } }
class NON_VOID_METHOD_CALLS { public static Object f(long a, long b) { return /*{*/ Math.max(a, b) /*| 0L }*/; } }
class CONSTRUCTOR_CALLS {
    public static Object f(int a, int b) { return /*{*/ new BigDecimal(a > b ? 1L : 2L) /*| null }*/; }
}
class INLINE_CONSTS { public static Object f(int a, int b) { return a + /*{*/ 127 /*| -128 }*/; } }
class EXPERIMENTAL_SWITCH {
    public static Object f(int a, int b) {
        switch (a) {
            /*{*/ case 0: return 5; case 1: return 6; default: return 7;
            /*| case 0: case 1: return 7; default: return 5; }*/
        }
    }
}
class REMOVE_SWITCH_1 {
    public static Object f(int a, int b) {
        switch (a) { case 0: return 5; /*{*/ case 1: return 6; /*|  }*/ default: return 7; }
    }
}
class EXPERIMENTAL_MEMBER_VARIABLE {
    public static Object f(long a, long b) { Box box = new Box(); /*{*/ box.n = a; /*|  }*/ return box.n; }
    static class Box { long n; }
}
class EXPERIMENTAL_ARGUMENT_PROPAGATION {
    public static Object f(long a, long b) { return /*{*/ g(1, a, b, "") /*| b }*/; }
    static long g(int i, long a, long b, String s) { return 9; }
}
class EXPERIMENTAL_NAKED_RECEIVER {
    public static Object f(int a, int b) { return /*{*/ "abc".substring(1) /*| "abc" }*/; }
}
class EXPERIMENTAL_BIG_DECIMAL {
    public static Object f(int a, int b) { return BigDecimal.TEN./*{*/ add /*| subtract }*/(new BigDecimal(a)); }
}
class EXPERIMENTAL_BIG_DECIMAL__reference {
    public static Object f(int a, int b) {
        return Stream.of(BigDecimal.ONE, new BigDecimal(a)).reduce(BigDecimal::/*{*/ min /*| max }*/);
    }
}
class EXPERIMENTAL_BIG_INTEGER {
    public static Object f(int a, int b) { return BigInteger.valueOf(a)./*{*/ shiftLeft /*| shiftRight }*/(2); }
}

// VALUE
class CONSTANT_PLUS_ONE { public static Object f(long a, long b) { return a + /*{*/ 42L /*| 43L }*/; } }
class CONSTANT_PLUS_ONE__bound { public static Object f(int a, int b) { return a > /*{*/ 0 /*| 1 }*/; } }
class CONSTANT_MINUS_ONE { public static Object f(double a, double b) { return a * /*{*/ 2.5 /*| 1.5 }*/; } }
class CONSTANT_MINUS_ONE__increment { public static Object f(int a, int b) { a += /*{*/ 3 /*| 2 }*/; return a; } }
class CONSTANT_ZERO { public static Object f(int a, int b) { return a + /*{*/ 42 /*| 0 }*/; } }
class CONSTANT_FAR_LARGER { public static Object f(int a, int b) { return a + /*{*/ 42 /*| 42042 }*/; } }
class CONSTANT_FAR_LARGER__byte {
    public static Object f(int a, int b) { return Byte.valueOf((byte) /*{*/ 42 /*| 127 }*/); }
}
class CONSTANT_FAR_SMALLER { public static Object f(int a, int b) { return a + /*{*/ 42 /*| -41958 }*/; } }
class STRING_EMPTIED { public static Object f(int a, int b) { return /*{*/ "text" /*| "" }*/; } }
class STRING_EMPTIED__concatenation {
    public static Object f(int a, int b) { return /*{*/ a + " of " + b /*| "" + a + b }*/; }
}
class STRING_CHANGED { public static Object f(int a, int b) { return /*{*/ "text" /*| "XXtext" }*/; } }
class STRING_CHANGED__concatenation {
    public static Object f(int a, int b) { return /*{*/ "n=" + a /*| "XXn=" + a }*/; }
}

// DECISION
class RELATION_TO_LESS { public static Object f(int a, int b) { return /*{*/ a > b /*| a < b }*/; } }
class RELATION_TO_LESS__nan { public static Object f(double a, double b) { return /*{*/ a > b /*| a < b }*/; } }
class RELATION_TO_LESS_OR_EQUAL { public static Object f(long a, long b) { return /*{*/ a > b /*| a <= b }*/; } }
class RELATION_TO_LESS_OR_EQUAL__nan {
    public static Object f(float a, float b) { return /*{*/ a != b /*| a <= b }*/; }
}
class RELATION_TO_GREATER { public static Object f(int a, int b) { return /*{*/ a == 0 /*| a > 0 }*/; } }
class RELATION_TO_GREATER__left_of_or {
    public static Object f(int a, int b) { return /*{*/ a < b /*| a > b }*/ || b == 2; }
}
class RELATION_TO_GREATER_OR_EQUAL { public static Object f(int a, int b) { return /*{*/ a < b /*| a >= b }*/; } }
class RELATION_TO_EQUAL { public static Object f(double a, double b) { return /*{*/ a <= b /*| a == b }*/; } }
class RELATION_TO_EQUAL__do_while {
    public static Object f(int a, int b) { a &= 3; do { a++; } while (/*{*/ a < 3 /*| a == 3 }*/); return a; }
}
class RELATION_TO_EQUAL__last_in_loop {
    public static Object f(int a, int b) {
        int n = 0;
        while (b-- % 4 != 0) { if (/*{*/ a < 1 /*| a == 1 }*/) { n++; } }
        return n;
    }
}
class RELATION_TO_NOT_EQUAL { public static Object f(double a, double b) { return /*{*/ a < b /*| a != b }*/; } }
class CONDITION_TRUE { public static Object f(boolean p, boolean q, boolean r) { return /*{*/ p /*| true }*/ || q; } }
class CONDITION_FALSE {
    public static Object f(boolean p, boolean q, boolean r) { return /*{*/ !p /*| false }*/ && q; }
}
class AND_TO_OR { public static Object f(boolean p, boolean q, boolean r) { return /*{*/ p && q /*| p || q }*/; } }
class AND_TO_OR__compound_left {
    public static Object f(boolean p, boolean q, boolean r) { return /*{*/ (p || q) && r /*| (p || q) || r }*/; }
}
class AND_TO_OR__compound_right {
    public static Object f(boolean p, boolean q, boolean r) { return /*{*/ p && (q || r) /*| p || (q || r) }*/; }
}
class OR_TO_AND { public static Object f(boolean p, boolean q, boolean r) { return /*{*/ p || q /*| p && q }*/; } }
class OR_TO_AND__compound_left {
    public static Object f(boolean p, boolean q, boolean r) { return /*{*/ p && q || r /*| p && q && r }*/; }
}

// ARITHMETIC
class ARITHMETIC_TO_ADD { public static Object f(double a, double b) { return /*{*/ a * b /*| a + b }*/; } }
class ARITHMETIC_TO_SUBTRACT { public static Object f(int a, int b) { return /*{*/ a + b /*| a - b }*/; } }
class ARITHMETIC_TO_MULTIPLY { public static Object f(long a, long b) { return /*{*/ a / b /*| a * b }*/; } }
class ARITHMETIC_TO_DIVIDE { public static Object f(int a, int b) { return /*{*/ a - b /*| a / b }*/; } }
class ARITHMETIC_TO_REMAINDER { public static Object f(long a, long b) { return /*{*/ a + b /*| a % b }*/; } }
class BITWISE_TO_AND { public static Object f(int a, int b) { return /*{*/ a ^ b /*| a & b }*/; } }
class BITWISE_TO_OR { public static Object f(long a, long b) { return /*{*/ a ^ b /*| a | b }*/; } }
class BITWISE_TO_XOR { public static Object f(int a, int b) { return /*{*/ a & b /*| a ^ b }*/; } }
class SHIFT_TO_LEFT { public static Object f(int a, int b) { return /*{*/ a >> b /*| a << b }*/; } }
class SHIFT_TO_RIGHT { public static Object f(long a, int b) { return /*{*/ a << b /*| a >> b }*/; } }
class SHIFT_TO_UNSIGNED_RIGHT { public static Object f(int a, int b) { return /*{*/ a >> b /*| a >>> b }*/; } }
class LEFT_OPERAND_ONLY { public static Object f(int a, int b) { return /*{*/ a / b /*| a }*/; } }
class RIGHT_OPERAND_ONLY { public static Object f(long a, long b) { return /*{*/ a % b /*| b }*/; } }
class ABSOLUTE_VALUE { public static Object f(double a, double b) { return /*{*/ a /*| Math.abs(a) }*/; } }
class ABSOLUTE_VALUE__field {
    public static Object f(int a, int b) { n = a; return /*{*/ n /*| Math.abs(n) }*/; }
    static int n;
}
class NEGATIVE_ABSOLUTE_VALUE { public static Object f(int a, int b) { return /*{*/ a /*| -Math.abs(a) }*/; } }
class INSERT_MINUS { public static Object f(long a, long b) { return /*{*/ a /*| -a }*/; } }
class INSERT_COMPLEMENT { public static Object f(long a, long b) { return /*{*/ a /*| ~a }*/; } }
class INSERT_NOT { public static Object f(boolean p, boolean q, boolean r) { return /*{*/ p /*| !p }*/; } }
class INSERT_INCREMENT { public static Object f(int a, int b) { return /*{*/ a /*| ++a }*/ * a; } }
class INSERT_DECREMENT { public static Object f(double a, double b) { return /*{*/ a /*| --a }*/ * a; } }

// STATEMENT
class STATEMENT_DELETED {
    public static Object f(StringBuilder out, int a) { /*{*/ out.append(a > 0 ? "+" : "-"); /*|  }*/ return a; }
}
class STATEMENT_DELETED__assignment {
    public static Object f(String s, String t) { /*{*/ s = String.valueOf(t); /*|  }*/ return s; }
}
class STATEMENT_DUPLICATED {
    public static Object f(StringBuilder out, int a) {
        /*{*/ out.append(new BigDecimal(a)); /*| out.append(a); out.append(a); }*/
        return a;
    }
}
class STATEMENTS_EXCHANGED {
    public static Object f(StringBuilder out, int a) {
        /*{*/ int b = a + 1; a *= 2; /*| a *= 2; int b = a + 1; }*/
        return b;
    }
}

// EXTREME
class BODY_REMOVED {
    public static void f(StringBuilder out, int a) {
        /*{*/ try { out.append(1 / a); } finally { out.append(a); } /*|  }*/
    }
}
class BODY_RETURNS_TRUE { public static boolean f(int a, int b) { return /*{*/ a < b /*| true }*/; } }
class BODY_RETURNS_FALSE { public static Boolean f(int a, int b) { return /*{*/ a < b /*| false }*/; } }
class BODY_RETURNS_ZERO { public static long f(long a, long b) { return /*{*/ a / b /*| 0 }*/; } }
class BODY_RETURNS_ONE { public static Double f(double a, double b) { return /*{*/ a /*| 1.0 }*/; } }
class BODY_RETURNS_NULL { public static Object f(int a, int b) { return /*{*/ new BigDecimal(a) /*| null }*/; } }
class BODY_RETURNS_EMPTY { public static List<Integer> f(int a, int b) { return /*{*/ List.of(a) /*| List.of() }*/; } }
class BODY_RETURNS_TEXT { public static String f(String s, String t) { return /*{*/ s /*| "A" }*/; } }
class BODY_RETURNS_EMPTY__array {
    public static Object f(int a, int b) { return Arrays.toString(g(a)); }
    static char[] g(int a) { return /*{*/ new char[] {'c'} /*| new char[0] }*/; }
}

// FUNCTIONAL
class NULL_CASE_REMOVED {
    public static Object f(String s, String t) { return Optional.ofNullable(s) /*{*/ .orElse("none") /*| .get() }*/; }
}
class NULL_CASE_FORCED {
    public static Object f(String s, String t) { return /*{*/ Optional.ofNullable(s).orElse("none") /*| "none" }*/; }
}
class RANGE_END_MOVED {
    public static Object f(int a, int b) { return IntStream /*{*/ .range /*| .rangeClosed }*/ (0, a & 7).sum(); }
}
class FILTER_REMOVED {
    public static Object f(int a, int b) { return Stream.of(a, b) /*{*/ .filter(n -> n > 0) /*|  }*/ .count(); }
}
class ANY_ALL_EXCHANGED {
    public static Object f(int a, int b) { return IntStream.of(a, 1) /*{*/ .anyMatch /*| .allMatch }*/ (n -> n > 0); }
}
class SORT_REMOVED {
    public static Object f(int a, int b) { return IntStream.of(1, a) /*{*/ .sorted() /*|  }*/ .toArray()[0]; }
}

// LIBRARY
class STREAM_STEP_REMOVED {
    public static Object f(int a, int b) { return IntStream.of(a, b) /*{*/ .filter(n -> n > 0) /*|  }*/ .sum(); }
}
class OPTIONAL_STEP_REMOVED {
    public static Object f(String s, String t) {
        return Optional.ofNullable(s) /*{*/ .map(String::toUpperCase) /*|  }*/;
    }
}
class BUILDER_STEP_REMOVED {
    public static Object f(StringBuilder out, int a) { return out.append(a) /*{*/ .append(2L) /*|  }*/; }
}
class ARGUMENTS_EXCHANGED_1 {
    public static Object f(long a, long b) { return g(/*{*/ a, "", b /*| b, "", a }*/, 1); }
    static long g(long a, String s, long b, int i) { return a - b; }
}
class ARGUMENTS_EXCHANGED_2 {
    public static Object f(int a, int b) { return g(/*{*/ 1, a, b /*| 1, b, a }*/); }
    static int g(int a, int b, int c) { return b - c; }
}
class ARGUMENTS_EXCHANGED_3 {
    public static Object f(String s, String t) { return List.of("1", "2", /*{*/ s, t /*| t, s }*/); }
}

// OBJECT_ORIENTED
class OVERRIDE_CALLS_SUPER {
    public static Object f(long a, long b) { return new Child().g(a, 2); }
    static class Parent { long g(long a, int b) { return a + b; } }
    static class Child extends Parent { long g(long a, int b) { return /*{*/ a * b /*| super.g(a, b) }*/; } }
}
class FIELD_INITIALISER_DELETED {
    public static Object f(int a, int b) { return new Box(a).size; }
    static class Box { int first = 1; int size /*{*/ = 8 /*|  }*/; Box(int a) { size += a; } }
}
class THIS_REMOVED {
    public static Object f(int a, int b) { return new Box(a).x; }
    static class Box { int x; Box(int x) { /*{*/ this.x /*| x }*/ = x; } }
}
class EQUALS_TO_IDENTITY {
    public static Object f(int a, int b) { return /*{*/ box(a).equals(box(b)) /*| box(a) == box(b) }*/; }
    static Integer box(int n) { return n > 0 ? 1000 : 1; }
}
class IDENTITY_TO_EQUALS {
    public static Object f(int a, int b) { return /*{*/ box(a) != box(b) /*| !box(a).equals(box(b)) }*/; }
    static Integer box(int n) { return n > 0 ? 1000 : 1; }
}
class OTHER_GETTER {
    public static Object f(int a, int b) { return new Point()./*{*/ getX /*| getY }*/(); }
    static class Point { int getX() { return 1; } long getArea() { return 3; } int getY() { return 2; } }
}
class OTHER_SETTER {
    public static Object f(int a, int b) { Point p = new Point(); p./*{*/ setY /*| setX }*/(a); return p.x; }
    static class Point { int x; void setX(int a) { x = a; } void setY(int a) { } }
}
