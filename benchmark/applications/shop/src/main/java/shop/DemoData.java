package shop;

import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;
import shop.catalog.Product;
import shop.catalog.ProductRepository;
import shop.customer.Customer;
import shop.customer.CustomerRepository;

@Component
class DemoData implements ApplicationRunner {
    private final ProductRepository products;
    private final CustomerRepository customers;

    DemoData(ProductRepository products, CustomerRepository customers) {
        this.products = products;
        this.customers = customers;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        if (products.count() == 0) {
            addProducts();
            addCustomers();
        }
    }

    private void addProducts() {
        for (int size = 1; size <= 3; size++) {
            Product pan = new Product("PAN-" + size, "Pan " + (16 + 4 * size) + " cm", 1500L * size, 600 * size);
            pan.restock(40 / size);
            products.save(pan);
        }
        Product kettle = new Product("KET-1", "Kettle", 3999, 1200);
        kettle.restock(2);
        products.save(kettle);
    }

    private void addCustomers() {
        Customer regular = new Customer("ada@example.com", "NL");
        regular.earn(60_000);
        customers.save(regular);
        customers.save(new Customer("bob@example.com", "DE"));
    }
}
