package shop.app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import shop.orders.Till;

@ParameterizedClass
@ValueSource(strings = "card")
class CheckoutTest {
    @Parameter
    String payment;

    @Test
    void chargesForTwo() {
        assertEquals(10, new Till().forTwo(5));
    }
}
