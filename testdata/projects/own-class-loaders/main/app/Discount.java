package app;

import java.util.function.IntBinaryOperator;

public final class Discount implements IntBinaryOperator {
    private static int percent = 100;
    private static final int HALF = percent / 2; // math: killed

    int saved;

    @Override
    public int applyAsInt(int price, int coupon) {
        saved = coupon * 2; // math: survived
        return Math.max(price - coupon, HALF); // math: killed; zero: killed
    }
}
