package shop.web;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Positive;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import shop.order.Order;
import shop.order.OrderService;

@RestController
@RequestMapping("/orders")
class OrderController {
    record NewOrder(@NotBlank @Email String email, @NotEmpty Map<String, @Positive Integer> items, String coupon) {}

    private final OrderService orders;

    OrderController(OrderService orders) {
        this.orders = orders;
    }

    @PostMapping
    ResponseEntity<Order> place(@Valid @RequestBody NewOrder request) {
        Order order = orders.place(request.email().toLowerCase(Locale.ROOT), request.items(), request.coupon());
        return ResponseEntity.created(URI.create("/orders/" + order.getId())).body(order);
    }

    @GetMapping("/{id}")
    Order find(@PathVariable long id) {
        return orders.find(id);
    }

    @PostMapping("/{id}/payment")
    Order pay(@PathVariable long id) {
        return orders.pay(id);
    }

    @PostMapping("/{id}/cancellation")
    Order cancel(@PathVariable long id) {
        return orders.cancel(id);
    }

    @PostMapping("/{id}/return")
    Order takeBack(@PathVariable long id) {
        return orders.takeBack(id);
    }
}
