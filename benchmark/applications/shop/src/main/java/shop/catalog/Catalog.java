package shop.catalog;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import shop.ShopException;

@Service
@Transactional
public class Catalog {
    private static final int PAGE_SIZE = 20;

    private final ProductRepository products;

    public Catalog(ProductRepository products) {
        this.products = products;
    }

    public Product find(String sku) {
        return products.findById(sku).orElseThrow(() -> ShopException.notFound(sku));
    }

    public List<Product> search(String text, Long maxPrice, int page) {
        return products.findByNameContainingIgnoreCaseOrderByPrice(text.strip()).stream()
                .filter(product -> maxPrice == null || product.getPrice() <= maxPrice)
                .skip((long) page * PAGE_SIZE)
                .limit(PAGE_SIZE)
                .toList();
    }

    public Product restock(String sku, int quantity) {
        Product product = find(sku);
        product.restock(quantity);
        return product;
    }

    /** How many of each scarce product to buy, in whole boxes. */
    public Map<String, Integer> purchaseList(int target, int boxSize) {
        Map<String, Integer> list = new TreeMap<>();
        for (Product product : products.findByStockLessThanOrderByStock(target)) {
            int boxes = (target - product.getStock() + boxSize - 1) / boxSize;
            list.put(product.getSku(), boxes * boxSize);
        }
        return list;
    }
}
