package shop.catalog;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

public interface ProductRepository extends JpaRepository<Product, String> {
    List<Product> findByNameContainingIgnoreCaseOrderByPrice(String text);

    List<Product> findByStockLessThanOrderByStock(int limit);
}
