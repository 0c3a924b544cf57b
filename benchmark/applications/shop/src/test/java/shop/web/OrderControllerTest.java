package shop.web;

import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest;
import org.springframework.http.MediaType;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.ResultActions;
import shop.Fixtures;
import shop.ShopException;
import shop.order.Order;
import shop.order.OrderService;

@WebMvcTest(OrderController.class)
class OrderControllerTest {
    @Autowired
    private MockMvc mvc;
    @MockitoBean
    private OrderService orders;

    private ResultActions place(String email, int quantity) throws Exception {
        String body = "{\"email\": \"%s\", \"items\": {\"PAN-1\": %d}}".formatted(email, quantity);
        return mvc.perform(post("/orders").contentType(MediaType.APPLICATION_JSON).content(body));
    }

    @Test
    void placesAnOrder() throws Exception {
        Order order = Fixtures.order(Fixtures.customer(0));
        when(orders.place("eve@example.com", Map.of("PAN-1", 2), null)).thenReturn(order);
        place("Eve@example.com", 2).andExpect(status().isCreated()).andExpect(jsonPath("$.total").value(5445));
    }

    @ParameterizedTest
    @CsvSource({"eve, 1", "eve@example.com, 0"})
    void validatesTheRequest(String email, int quantity) throws Exception {
        place(email, quantity).andExpect(status().isBadRequest());
        verifyNoInteractions(orders);
    }

    @Test
    void aDeclinedPaymentMayBeRetried() throws Exception {
        when(orders.pay(7)).thenThrow(new ShopException(ShopException.Kind.DECLINED, "payment declined"));
        mvc.perform(post("/orders/7/payment"))
                .andExpect(status().isPaymentRequired())
                .andExpect(jsonPath("$.retry").value(true));
    }
}
