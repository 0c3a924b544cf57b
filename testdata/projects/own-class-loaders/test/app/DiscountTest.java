package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

class DiscountTest {
    private static final URLClassLoader KEPT = isolatedLoader();

    private static URLClassLoader isolatedLoader() {
        URL classes = Discount.class.getProtectionDomain().getCodeSource().getLocation();
        return new URLClassLoader(new URL[] {classes}, null);
    }

    private static IntBinaryOperator discountFrom(ClassLoader loader) throws ReflectiveOperationException {
        Class<?> copy = loader.loadClass("app.Discount");
        assertNotSame(Discount.class, copy);
        return (IntBinaryOperator) copy.getConstructor().newInstance();
    }

    @Test
    void couponComesOffThePrice() throws Exception {
        try (URLClassLoader loader = isolatedLoader()) {
            assertEquals(9000, discountFrom(loader).applyAsInt(10_000, 1000));
        }
    }

    @Test
    void priceHasAFloor() throws Exception {
        assertEquals(50, discountFrom(KEPT).applyAsInt(10, 10));
    }
}
