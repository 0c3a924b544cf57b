package shop.pricing;

import static shop.ShopException.Kind.INVALID;
import static shop.ShopException.require;

import jakarta.annotation.PostConstruct;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.springframework.stereotype.Component;
import shop.ShopProperties;

@Component
public class Coupons {
    private record Coupon(int percent, long minimum) {}

    private final Map<String, Coupon> byCode = new HashMap<>();
    private final ShopProperties properties;

    public Coupons(ShopProperties properties) {
        this.properties = properties;
    }

    @PostConstruct
    void load() {
        properties.coupons().forEach(this::add);
    }

    private void add(String definition) {
        String[] parts = definition.split(":");
        int percent = Integer.parseInt(parts[1]);
        if (percent <= 0 || percent > 50) {
            throw new IllegalStateException("implausible coupon " + definition);
        }
        byCode.put(parts[0], new Coupon(percent, parts.length > 2 ? Long.parseLong(parts[2]) : 0));
    }

    public int percentOff(String code, long subtotal) {
        if (code == null || code.isBlank()) {
            return 0;
        }
        Coupon coupon = byCode.get(code.toUpperCase(Locale.ROOT));
        require(coupon != null, INVALID, "unknown coupon");
        require(subtotal >= coupon.minimum(), INVALID, "the order is too small for this coupon");
        return coupon.percent();
    }
}
