package shop;

import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** Amounts are in cents, here and everywhere. */
@ConfigurationProperties("shop")
public record ShopProperties(String adminKey, long freeShippingFrom, long baseShipping, int returnDays,
        Map<String, Integer> taxPercent, List<String> coupons) {
    public ShopProperties {
        if (returnDays < 14) {
            throw new IllegalArgumentException("customers have at least 14 days to return an order");
        }
    }
}
