package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.transaction.annotation.Transactional;
import shop.catalog.Catalog;
import shop.order.Order;
import shop.order.OrderService;
import shop.pricing.Quote;

@SpringBootTest
@AutoConfigureMockMvc
@Transactional
class ShopApplicationTest {
    @Autowired
    private MockMvc mvc;
    @Autowired
    private OrderService orders;
    @Autowired
    private Catalog catalog;

    @Test
    void searchesTheDemoProducts() throws Exception {
        mvc.perform(get("/products?text=pan&maxPrice=3500"))
                .andExpect(jsonPath("$.length()").value(2))
                .andExpect(jsonPath("$[0].name").value("Pan 20 cm"));
    }

    @Test
    void pricesAnOrderFromAbroad() {
        Order order = orders.place("bob@example.com", Map.of("PAN-2", 1), "WELCOME");
        assertThat(order.getQuote()).isEqualTo(new Quote(3000, 300, 695, 645));
    }

    @Test
    void cancellingPutsTheStockBack() throws Exception {
        Order order = orders.place("bob@example.com", Map.of("KET-1", 2), null);
        assertThat(catalog.find("KET-1").getStock()).isZero();
        mvc.perform(post("/orders/{id}/cancellation", order.getId())).andExpect(status().isOk());
        assertThat(catalog.find("KET-1").getStock()).isEqualTo(2);
    }

    @Test
    void listsWhatToBuy() throws Exception {
        mvc.perform(get("/admin/purchases").header("X-Admin-Key", "demo-key"))
                .andExpect(jsonPath("$.KET-1").value(12));
    }
}
