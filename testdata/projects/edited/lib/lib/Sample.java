package lib;

public final class Sample {
    public static int value() {
        return 5;
    }
}
