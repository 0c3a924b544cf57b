package shop.web;

import java.util.List;
import java.util.Locale;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import shop.ShopException;
import shop.catalog.Catalog;
import shop.catalog.Product;

@RestController
@RequestMapping("/products")
class ProductController {
    private final Catalog catalog;

    ProductController(Catalog catalog) {
        this.catalog = catalog;
    }

    @GetMapping
    List<Product> search(@RequestParam(defaultValue = "") String text, @RequestParam(required = false) Long maxPrice,
            @RequestParam(defaultValue = "1") int page) {
        ShopException.require(page >= 1, ShopException.Kind.INVALID, "pages start at 1");
        return catalog.search(text, maxPrice, page - 1);
    }

    @GetMapping("/{sku}")
    Product find(@PathVariable String sku) {
        return catalog.find(sku.toUpperCase(Locale.ROOT));
    }
}
