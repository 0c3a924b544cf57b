package java.opflip;

/** The JVM's binary operators. Each goes by its {@code int} opcode, less that of {@code iadd}. */
final class Arithmetic {
    private static final int ADD = 0;
    private static final int SUB = 4;
    private static final int MUL = 8;
    private static final int DIV = 12;
    private static final int REM = 16;
    private static final int SHL = 24;
    private static final int SHR = 26;
    private static final int USHR = 28;
    private static final int AND = 30;
    private static final int OR = 32;

    private Arithmetic() {
    }

    static boolean divides(int operator) {
        return operator == DIV || operator == REM;
    }

    static int apply(int operator, int a, int b) {
        switch (operator) {
            case SHL:
                return a << b;
            case SHR:
                return a >> b;
            case USHR:
                return a >>> b;
            default:
                return (int) apply(operator, (long) a, (long) b);
        }
    }

    static long apply(int operator, long a, long b) {
        switch (operator) {
            case ADD:
                return a + b;
            case SUB:
                return a - b;
            case MUL:
                return a * b;
            case DIV:
                return a / b;
            case REM:
                return a % b;
            case SHL:
                return a << b;
            case SHR:
                return a >> b;
            case USHR:
                return a >>> b;
            case AND:
                return a & b;
            case OR:
                return a | b;
            default:
                return a ^ b;
        }
    }

    static float apply(int operator, float a, float b) {
        return operator == ADD ? a + b : operator == SUB ? a - b : operator == MUL ? a * b
                : operator == DIV ? a / b : a % b;
    }

    static double apply(int operator, double a, double b) {
        return operator == ADD ? a + b : operator == SUB ? a - b : operator == MUL ? a * b
                : operator == DIV ? a / b : a % b;
    }
}
