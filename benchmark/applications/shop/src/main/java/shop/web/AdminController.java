package shop.web;

import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import shop.catalog.Catalog;
import shop.catalog.Product;
import shop.order.Order;
import shop.order.OrderService;
import shop.order.SalesReports;

@RestController
@RequestMapping("/admin")
class AdminController {
    private final Catalog catalog;
    private final OrderService orders;
    private final SalesReports reports;

    AdminController(Catalog catalog, OrderService orders, SalesReports reports) {
        this.catalog = catalog;
        this.orders = orders;
        this.reports = reports;
    }

    @PostMapping("/products/{sku}/stock")
    Product restock(@PathVariable String sku, @RequestParam int quantity) {
        return catalog.restock(sku, quantity);
    }

    @GetMapping("/purchases")
    Map<String, Integer> purchases(@RequestParam(defaultValue = "10") int target) {
        return catalog.purchaseList(target, 6);
    }

    @PostMapping("/orders/{id}/shipment")
    Order ship(@PathVariable long id) {
        return orders.ship(id);
    }

    @GetMapping("/sales")
    SalesReports.Report sales() {
        return reports.current();
    }
}
