package shop.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;
import shop.Fixtures;

@DataJpaTest
class ProductRepositoryTest {
    @Autowired
    private ProductRepository products;

    @BeforeEach
    void addProducts() {
        products.saveAll(List.of(
                Fixtures.pan(8), new Product("PAN-9", " Saucepan ", 900, 400), new Product("CUP-1", "Cup", 300, 90)));
    }

    @Test
    void searchesByNameWithTheCheapestFirst() {
        assertThat(products.findByNameContainingIgnoreCaseOrderByPrice("PAN"))
                .extracting(Product::getName).containsExactly("Saucepan", "Pan");
    }

    @Test
    void findsScarceProducts() {
        assertThat(products.findByStockLessThanOrderByStock(8))
                .extracting(Product::getSku).containsExactlyInAnyOrder("PAN-9", "CUP-1");
    }
}
