package shop;

import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import shop.order.PaymentGateway;
import shop.pricing.Shipping;

@Configuration
@EnableCaching
@EnableConfigurationProperties(ShopProperties.class)
class ShopConfiguration {
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    Shipping shipping(ShopProperties properties) {
        long base = properties.baseShipping();
        Shipping shipping = new Shipping(properties.freeShippingFrom());
        shipping.addZone("NL", base);
        shipping.addZone("DE", base + 200);
        shipping.addZone("CH", base * 3);
        return shipping;
    }

    @Bean
    PaymentGateway paymentGateway() {
        return (account, amount) -> amount <= 500_000 && !account.endsWith(".invalid");
    }

    @Bean
    FilterRegistrationBean<Filter> adminFilter(ShopProperties properties) {
        FilterRegistrationBean<Filter> registration = new FilterRegistrationBean<>();
        registration.setFilter((request, response, chain) -> {
            if (properties.adminKey().equals(((HttpServletRequest) request).getHeader("X-Admin-Key"))) {
                chain.doFilter(request, response);
            } else {
                ((HttpServletResponse) response).setStatus(HttpServletResponse.SC_UNAUTHORIZED);
            }
        });
        registration.addUrlPatterns("/admin/*");
        registration.setOrder(1);
        return registration;
    }
}
