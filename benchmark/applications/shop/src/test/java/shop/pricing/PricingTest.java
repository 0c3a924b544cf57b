package shop.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shop.Fixtures;
import shop.ShopException;
import shop.order.OrderLine;

class PricingTest {
    private final Shipping shipping = new Shipping(10_000);
    private final Coupons coupons = new Coupons(Fixtures.PROPERTIES);
    private final Pricing pricing = new Pricing(coupons, shipping, Fixtures.PROPERTIES);

    @BeforeEach
    void setUp() {
        shipping.addZone("NL", 500);
        coupons.load();
    }

    private Quote quote(int points, int quantity, String coupon) {
        return pricing.quote(Fixtures.customer(points), List.of(new OrderLine("PAN-1", quantity, 2000, 100)), coupon);
    }

    @Test
    void taxesGoodsAndShipping() {
        assertThat(quote(0, 2, null)).isEqualTo(new Quote(4000, 0, 500, 945));
    }

    @Test
    void everyTenthPieceIsFree() {
        assertThat(quote(0, 10, "").subtotal()).isEqualTo(18_000);
    }

    @Test
    void addsACouponToTheLoyaltyDiscount() {
        assertThat(quote(600, 2, "ten").discount()).isEqualTo(600);
    }

    @Test
    void capsTheDiscount() {
        assertThat(quote(3000, 12, "BIG").discount()).isEqualTo(6600);
    }

    @ParameterizedTest
    @ValueSource(strings = {"BIG", "NOPE"})
    void refusesACouponThatDoesNotApply(String coupon) {
        assertThatThrownBy(() -> quote(0, 1, coupon)).isInstanceOf(ShopException.class);
    }

    @ParameterizedTest
    @CsvSource({"5000, 1000, 500", "15000, 1000, 0", "5000, 3500, 650"})
    void shippingDependsOnValueAndWeight(long value, int grams, long cost) {
        assertThat(shipping.cost("NL", value, grams)).isEqualTo(cost);
    }

    @Test
    void parcelsRestAtTheWeekend() {
        assertThat(Shipping.arrival(LocalDate.of(2024, 3, 7), 3)).isEqualTo("2024-03-12");
    }
}
