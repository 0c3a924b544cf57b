package app;

final class Scale {
    static final ThreadLocal<Scale> CURRENT = ThreadLocal.withInitial(Scale::new);

    int capacity = 5000;
    int usable = capacity - 120; // math: killed
}
