import java.util.ArrayList;
import java.util.List;

/** Uses nothing that a class of version 45 could not hold, so that tests can relabel it. */
public class Classic {
    static final int[] SQUARES = new int[4];

    static {
        for (int i = 0; i < SQUARES.length; i++) {
            SQUARES[i] = i * i;
        }
    }

    private long total;

    Classic(int a, int b) {
        this(a < b ? a + b : -a);
    }

    Classic(long total) {
        this.total = total;
    }

    static class Child extends Classic {
        Child(int a) {
            super(a > 0 ? a : 1, a - 1);
        }
    }

    public static int ints(int a, int b) {
        return (a + b) * (a - b) ^ (a << b | a >> 1) & (a >>> b) + -a;
    }

    public static int divides(int a, int b) {
        return a / b + a % b;
    }

    public static int multiplies(int a, int b) {
        return a * b;
    }

    public static long longs(long a, long b, int shift) {
        return (a * b - (a << shift) | a >> shift) ^ -b + (a >>> 3 & b) + a / (b | 1) + a % b;
    }

    public static float floats(float a, float b) {
        return a > b ? -a * b : a / b + a % b - b;
    }

    public static double doubles(double a, double b) {
        return a <= b ? -a + b : a * b - a / b % 2;
    }

    public static boolean compares(int a, int b, long c) {
        return a >= b && c > 0 || a == 3 || b < 0 && a != b || a <= 0 && b > a;
    }

    public static String references(String a, String b) {
        if (a == null) {
            return b;
        }
        return a == b ? "same" : b != null ? a : null;
    }

    public static int loops(int[] values, int limit) {
        int sum = 0;
        do {
            for (int i = values.length - 1; i >= 0; i--) {
                if (values[i] < 0) {
                    continue;
                }
                sum += SQUARES[values[i]];
            }
            sum += 300;
        } while (sum < (limit & 1023));
        return sum;
    }

    public static int switches(int a, int b) {
        switch (a) {
            case 0:
                b++;
                break;
            case 1:
            case 2:
                b--;
                break;
            default:
                switch (b) {
                    case -8:
                        return a + 1;
                    case 1000:
                        return a - 1;
                    default:
                }
        }
        return b;
    }

    /** Has uninitialised objects on the stack at branches, one of them at a jump's target. */
    public static long constructs(int a, int b) {
        Classic first = a == 1 ? new Child(b) : new Classic(a > 2 ? a : b, new Child(a * 2).one());
        first.add(b, 2.5);
        return first.total++ + first.total;
    }

    int one() {
        return 1;
    }

    private void add(long amount, double factor) {
        total += amount * factor;
    }

    public static int cleansUp(int a, int b, StringBuilder trace) {
        try {
            synchronized (trace) {
                for (int i = 0; i < (a & 3); i++) {
                    note(trace, i);
                }
                if (a > 1) {
                    return a / b;
                }
            }
        } catch (ArithmeticException e) {
            note(trace, -b);
        } finally {
            note(trace, a + b);
        }
        return 0;
    }

    private static void note(StringBuilder trace, int value) {
        trace.append(value).append(' ');
    }

    public static List<String> arrays(int a, String text) {
        String[][] grid = new String[2][2];
        double[] weights = {1.5, a};
        byte[] small = {(byte) a};
        grid[a & 1][1] = text;
        weights[1] *= small[0]++;
        List<String> found = new ArrayList<String>();
        if (grid[0][1] instanceof String) {
            found.add(String.valueOf(weights[1] + small[0]));
        }
        return found;
    }

    /** Tests replace this body with one that calls a subroutine. */
    public static int subroutine(int a, int b) {
        return 0;
    }
}
