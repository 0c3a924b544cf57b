// Each class is named for a mutator that must find nothing in it.
import java.util.Map;
import java.util.Optional;

class CONSTANT_PLUS_ONE {
    static boolean f(boolean[] flags, int a, int b) { flags[a] = true; g(false, a, ~b); return a == b; }
    static void g(boolean p, int... rest) { }
}
class RELATION_TO_LESS { static boolean f(boolean p, String s) { return p && s.isEmpty() && s != null; } }
class INSERT_MINUS {
    static Object f(boolean p, char c, int[] all) { for (int unused : all) { p = true; } return p ? c : null; }
}
class AND_TO_OR {
    static int f(Object o, int a) {
        int n;
        if (a > 0 && (n = a) > 1) { return n; }
        return o instanceof String s && s.isEmpty() ? 1 : 0;
    }
}
class STATEMENT_DELETED { static long f() { { long gone = 1; } long n = 2; return n; } }
class STATEMENT_DUPLICATED { int x; void f(int a) { x = a; } }
class STATEMENTS_EXCHANGED { int x; int y; int f(int a) { x = a; y = a; int b = 2; int c = b; return c; } }
class BODY_RETURNS_ZERO { static int f() { return 0; } }
class OPTIONAL_STEP_REMOVED { static Object f(Optional<String> o) { return o.map(String::length); } }
class ARGUMENTS_EXCHANGED_1 {
    static Object f(Map<String, Integer> map, int a, int b) { return map.put("", Math.max(a, b)); }
}
class OVERRIDE_CALLS_SUPER {
    abstract static class Parent { abstract int g(); }
    static class Child extends Parent { int g() { return 1; } }
}
class FIELD_INITIALISER_DELETED {
    final int constant = 3;
    int zero = 0;
    int x;
    FIELD_INITIALISER_DELETED(int a) { x = a; zero = 4; }
}
class IDENTITY_TO_EQUALS { static boolean f(Thread.State state) { return state == Thread.State.NEW; } }
class OTHER_GETTER { public int getX() { return 1; } private int getY() { return 2; } int f() { return getX(); } }
