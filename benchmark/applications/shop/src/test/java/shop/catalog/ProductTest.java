package shop.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.Fixtures;

class ProductTest {
    @Test
    void rejectsAMalformedSku() {
        assertThatThrownBy(() -> new Product("pan", "Pan", 1, 1)).hasMessage("malformed SKU");
    }

    @Test
    void reservesNoMoreThanItHas() {
        assertThatThrownBy(() -> Fixtures.pan(2).reserve(3)).hasMessage("only 2 of PAN-1 left");
    }

    @ParameterizedTest
    @CsvSource({"1, in stock", "8, few left", "10, sold out"})
    void describesItsStock(int reserved, String availability) {
        Product pan = Fixtures.pan(10);
        pan.reserve(reserved);
        assertThat(pan.getAvailability()).isEqualTo(availability);
    }
}
