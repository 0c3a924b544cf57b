package app;

import java.util.function.IntUnaryOperator;

public final class Fare implements IntUnaryOperator {
    @Override
    public int applyAsInt(int zones) {
        return zones * 3; // math: killed; zero: killed
    }
}
