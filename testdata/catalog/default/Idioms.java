import java.util.function.Supplier;
import java.util.logging.Logger;

class Idioms implements Supplier<Idioms> { //: NULL_RETURNS/synthetic NEGATE_CONDITIONALS/assert
    int n;

    public Idioms get() { return this; } //: NULL_RETURNS

    void asserts() {
        if (n == 0) { //: NEGATE_CONDITIONALS
            assert n != 1 : n + 1; //: 2*NEGATE_CONDITIONALS/assert MATH/assert
        } else {
            n--; //: MATH
        }
        if (n == 2) throw new AssertionError(); //: NEGATE_CONDITIONALS
    }

    void strings(String text) {
        switch (text) { //: 2*NEGATE_CONDITIONALS/string-switch
            case "a": n++; //: MATH
            case "b": n--; //: MATH
        }
        switch (text.hashCode()) {
            case 97: if (text.equals("a")) n = 0; break; //: NEGATE_CONDITIONALS
            case 98: if (text.equals("b")) n = 1; //: NEGATE_CONDITIONALS
        }
    }

    void enums(Size size) {
        switch (size) {
            case SMALL: break;
            default: n++; //: MATH
        }
        if (n == 0) throw new IllegalStateException(); //: NEGATE_CONDITIONALS
    }

    void logs(Logger log) {
        log.info(() -> "" + (n + 1)); //: VOID_METHOD_CALLS/logging MATH/logging EMPTY_RETURNS/logging
        System.out.println(n + 1); //: VOID_METHOD_CALLS MATH
    }

    void nullTests(Object a, Object b) {
        if (a == null) throw new NullPointerException("a is marked non-null but is null"); //: NEGATE_CONDITIONALS/lombok
        if (b == null) throw new NullPointerException("b"); //: NEGATE_CONDITIONALS
    }

    void excluded() { n++; } //: MATH/excluded-method
    void excludedToo() { n++; } //: MATH
}

enum Size { //: NULL_RETURNS/synthetic 2*NULL_RETURNS/enum
    SMALL(1);

    final int doubled;

    Size(int n) { doubled = n * 2; } //: MATH
    static Size valueOf(int n) { return SMALL; } //: NULL_RETURNS
}

record Point(int x, int y) { //: 2*PRIMITIVE_RETURNS/record TRUE_RETURNS/record FALSE_RETURNS/record
    public int y() { return y; } //: PRIMITIVE_RETURNS
    public String toString() { return "point"; } //: EMPTY_RETURNS
}

class Script implements groovy.lang.GroovyObject {
    int one() { return 1; } //: PRIMITIVE_RETURNS/groovy
}
