package shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.client.TestRestTemplate;
import org.springframework.http.HttpEntity;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
class CheckoutTest {
    @Autowired
    private TestRestTemplate http;

    private JsonNode asAdmin(HttpMethod method, String path) {
        HttpHeaders headers = new HttpHeaders();
        headers.set("X-Admin-Key", "demo-key");
        return http.exchange("/admin" + path, method, new HttpEntity<>(headers), JsonNode.class).getBody();
    }

    private ResponseEntity<JsonNode> place(Map<String, Integer> items) {
        return http.postForEntity("/orders", Map.of("email", "ada@example.com", "items", items), JsonNode.class);
    }

    @Test
    void anOrderIsPlacedPaidAndShipped() {
        long before = asAdmin(HttpMethod.GET, "/sales").path("revenue").asLong();
        String order = place(Map.of("PAN-1", 2)).getHeaders().getLocation().getPath();

        assertThat(http.postForObject(order + "/payment", null, JsonNode.class).path("total").asLong()).isEqualTo(4047);
        asAdmin(HttpMethod.POST, order + "/shipment");

        assertThat(http.getForObject(order, JsonNode.class).path("status").asText()).isEqualTo("SHIPPED");
        assertThat(asAdmin(HttpMethod.GET, "/sales").path("revenue").asLong()).isEqualTo(before + 2850);
    }

    @Test
    void aFailedOrderReservesNothing() {
        assertThat(place(Map.of("KET-1", 1, "PAN-3", 99)).getStatusCode()).isEqualTo(HttpStatus.CONFLICT);
        assertThat(http.getForObject("/products/KET-1", JsonNode.class).path("stock").asInt()).isEqualTo(2);
    }

    @Test
    void theAdminPagesNeedAKey() {
        assertThat(http.getForEntity("/admin/sales", String.class).getStatusCode()).isEqualTo(HttpStatus.UNAUTHORIZED);
    }
}
