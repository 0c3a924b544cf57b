package shop.customer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.Fixtures;

class CustomerTest {
    @ParameterizedTest
    @CsvSource({"0, BASIC", "499, BASIC", "500, SILVER", "2500, GOLD"})
    void pointsDecideTheTier(int points, Customer.Tier tier) {
        assertThat(Fixtures.customer(points).getTier()).isEqualTo(tier);
    }

    @Test
    void goldEarnsDouble() {
        Customer customer = Fixtures.customer(2500);
        customer.earn(1000);
        assertThat(customer.getPoints()).isEqualTo(2520);
    }

    @Test
    void pointsNeverGoNegative() {
        Customer customer = Fixtures.customer(5);
        customer.forfeit(10_000);
        assertThat(customer.getPoints()).isZero();
    }
}
