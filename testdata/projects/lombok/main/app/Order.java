package app;

import java.io.IOException;
import java.io.Reader;
import lombok.Builder;
import lombok.Cleanup;
import lombok.Data;
import lombok.Getter;
import lombok.NonNull;
import lombok.SneakyThrows;
import lombok.Synchronized;
import lombok.Value;
import lombok.With;
import lombok.extern.java.Log;

@Data
@Builder(toBuilder = true)
@Log
public class Order {
    @NonNull
    private String customer;
    private int quantity;
    private double[] weights;
    @Builder.Default
    private int price = 3; // zero: killed

    @Getter(lazy = true)
    private final int tax = Integer.parseInt("6") + 1; // math: killed; zero: killed

    public String getCustomer() {
        return customer.trim(); // empty: killed
    }

    @Synchronized
    public int total() {
        log.fine("total of " + (quantity + 1));
        if (quantity >= 10) { // boundary: survived; negate: killed
            return quantity * 2; // math: killed; zero: killed
        }
        return quantity * price; // math: killed; zero: killed
    }

    public void rename(@NonNull String name, String title) {
        if (title == null) { // negate: killed
            throw new NullPointerException("title");
        }
        setCustomer(title + name); // void: killed
    }

    @SneakyThrows(IOException.class)
    public static int firstOf(Reader source) {
        @Cleanup Reader reader = source;
        return reader.read(); // zero: killed
    }

    @Value
    @With
    public static class Address {
        String city;
        boolean abroad;
    }
}
