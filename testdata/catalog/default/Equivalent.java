import java.util.List;

class Equivalent {
    int i;
    long l;
    double d;

    void identities(int x, long y, double z) {
        i = x * 1; //: MATH/equivalent-identity
        i = x + 0; //: MATH/equivalent-identity
        l = y / 1; //: MATH/equivalent-identity
        i = x << 32; //: MATH/equivalent-identity
        d = z * 1; //: MATH/equivalent-identity
        i = x + Integer.MIN_VALUE; //: MATH/equivalent-identity
    }

    void nearIdentities(int x, long y, double z) {
        i = 1 * x; //: MATH
        i = 0 + x; //: MATH
        l = y << 32; //: MATH
        l = y + Integer.MIN_VALUE; //: MATH
        d = z + 0; //: MATH
        d = z * 0; //: MATH
        i = x * 0; //: MATH
    }

    void unused(int[] out, int n, int x) {
        out[n++] = x; //: INCREMENTS
        out[n++] = x; //: INCREMENTS/equivalent-unused
        int sum = x + x; //: MATH/equivalent-unused
        int mayThrow = x * x; //: MATH
        i = x + x; //: MATH
    }

    void readByTheHandler(int[] out, int n) {
        try {
            out[n++] = 1; //: INCREMENTS
        } catch (RuntimeException e) {
            i = n;
        }
    }

    void readOnTheNextTurn(int[] out, int n) {
        for (int item : out) { //: NEGATE_CONDITIONALS/for-each CONDITIONALS_BOUNDARY/for-each INCREMENTS/for-each
            i = n;
            n = item + item; //: MATH
        }
    }

    void ties(int a, int b, long x, long y, double p, double q) {
        i = a > b ? a : b; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY/equivalent-tie
        l = x <= y ? x : y; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY/equivalent-tie
        i = a < 0 ? -a : a; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY INVERT_NEGS
        if (b > 9) b = 9; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY/equivalent-tie
        d = p > q ? p : q; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY
        i = a > b ? a : 0; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY
        l = i > b ? i : b; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY
    }

    void ranges(int[] array, String text, List<?> list, int x, char c) {
        if (array.length > -1) i = 1; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY/equivalent-range
        if (text.length() > -1) i = 1; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY/equivalent-range
        if (c < 65536) i = 1; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY/equivalent-range
        if (x != 0) { //: NEGATE_CONDITIONALS
            i = x < 0 ? 1 : 2; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY/equivalent-range
        }
        i = x < 0 ? 1 : 2; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY
        if (array.length > 0) i = 1; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY
        if (list.size() > -1) i = 1; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY
        if (array.length + 2 > -9) i = 1; //: MATH NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY
    }

    void knownOnlyOnTheFirstTurn(int x) {
        int step = 0;
        int fixed = 0;
        do {
            i = x + step; //: MATH
            i = x + fixed; //: MATH/equivalent-range
            step = i;
        } while (i != 0); //: NEGATE_CONDITIONALS
    }

    int zeroThroughFinally() {
        try {
            return 0; //: PRIMITIVE_RETURNS/equivalent-range
        } finally {
            if (i == 0) l = 1; //: NEGATE_CONDITIONALS@2
        }
    }

    int oneThroughFinally() {
        try {
            return 1; //: PRIMITIVE_RETURNS
        } finally {
            l = 1;
        }
    }

    Object knownToBeNull(Object o) {
        if (o == null) return o; //: NEGATE_CONDITIONALS NULL_RETURNS/equivalent-range
        return this; //: NULL_RETURNS
    }

    int duplicates(int x) {
        if (x <= Integer.MIN_VALUE + 1) return 7; //: NEGATE_CONDITIONALS CONDITIONALS_BOUNDARY PRIMITIVE_RETURNS
        return x + x; //: MATH PRIMITIVE_RETURNS=MATH
    }
}
