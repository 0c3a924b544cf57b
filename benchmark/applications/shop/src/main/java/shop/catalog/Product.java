package shop.catalog;

import static shop.ShopException.Kind.CONFLICT;
import static shop.ShopException.Kind.INVALID;
import static shop.ShopException.require;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Product {
    @Id
    private String sku;
    private String name;
    private long price;
    private int grams;
    private int stock;

    protected Product() {}

    public Product(String sku, String name, long price, int grams) {
        require(sku.matches("[A-Z]{3}-\\d+"), INVALID, "malformed SKU");
        require(price > 0, INVALID, "the price must be positive");
        this.sku = sku;
        this.name = name.strip();
        this.price = price;
        this.grams = grams;
    }

    public void restock(int quantity) {
        require(quantity > 0, INVALID, "the quantity must be positive");
        stock += quantity;
    }

    public void reserve(int quantity) {
        require(quantity <= stock, CONFLICT, "only " + stock + " of " + sku + " left");
        stock -= quantity;
    }

    public String getAvailability() {
        if (stock == 0) {
            return "sold out";
        }
        return stock < 5 ? "few left" : "in stock";
    }

    public String getSku() {
        return sku;
    }

    public String getName() {
        return name;
    }

    public long getPrice() {
        return price;
    }

    public int getGrams() {
        return grams;
    }

    public int getStock() {
        return stock;
    }
}
