import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

class Operators {
    static final int START = Integer.getInteger("start", 1) + 1; //: MATH
    int i;
    long l;
    double d;

    void arithmetic(int a, float f) {
        i = a + a - a * a / a % a; //: MATH MATH MATH MATH MATH
        l = l << 1 | l >> 1 & l >>> 1 ^ l; //: MATH MATH MATH MATH MATH MATH
        d = -d + -f; //: INVERT_NEGS INVERT_NEGS MATH
        a += -32768; //: INCREMENTS
        i++; //: MATH
        i = a * -1; //: MATH/equivalent-identity
        d = d * -1; //: MATH/equivalent-identity
        i = a * -2; //: MATH
        i = a * (a == 0 ? 2 : -1); //: NEGATE_CONDITIONALS MATH
    }

    void conditions(Object o) {
        if (d < 1) i = 0; //: CONDITIONALS_BOUNDARY NEGATE_CONDITIONALS
        if (o != null) arithmetic(1, 2); //: NEGATE_CONDITIONALS VOID_METHOD_CALLS
        new Object().hashCode();
    }

    boolean flag(boolean b) { return b; } //: TRUE_RETURNS FALSE_RETURNS
    Boolean flag(Boolean b) { return b; } //: TRUE_RETURNS FALSE_RETURNS
    char same(char c) { return c; } //: PRIMITIVE_RETURNS
    double same(double x) { return x; } //: PRIMITIVE_RETURNS
    Long same(Long x) { return x; } //: EMPTY_RETURNS
    Float same(Float x) { return x; } //: EMPTY_RETURNS
    Optional<?> same(Optional<?> x) { return x; } //: EMPTY_RETURNS
    Stream<?> same(Stream<?> x) { return x; } //: EMPTY_RETURNS
    Iterable<?> same(Iterable<?> x) { return x; } //: EMPTY_RETURNS
    Set<?> same(Set<?> x) { return x; } //: EMPTY_RETURNS
    Map<?, ?> same(Map<?, ?> x) { return x; } //: EMPTY_RETURNS
    Byte same(Byte x) { return x; } //: NULL_RETURNS
    int[] same(int[] x) { return x; } //: NULL_RETURNS

    boolean yes() { return true; } //: TRUE_RETURNS/same-return FALSE_RETURNS
    Boolean no() { return Boolean.FALSE; } //: TRUE_RETURNS FALSE_RETURNS/same-return
    long zero() { return 0; } //: PRIMITIVE_RETURNS/same-return
    long one() { return 1; } //: PRIMITIVE_RETURNS
    Integer boxedZero() { return 0; } //: EMPTY_RETURNS/same-return
    String blank() { return ""; } //: EMPTY_RETURNS/same-return
    String zeroAsText() { return String.valueOf(0); } //: EMPTY_RETURNS
    List<?> none() { return List.of(); } //: EMPTY_RETURNS/same-return
    List<?> some() { return List.of(1); } //: EMPTY_RETURNS
    Object stored() { Object o = null; return o; } //: NULL_RETURNS/same-return
    Object storedAgain() { Object o = null; o = this; return o; } //: NULL_RETURNS
    boolean isZero() { return i == 0; } //: NEGATE_CONDITIONALS TRUE_RETURNS FALSE_RETURNS/same-return-on-one-path
}
