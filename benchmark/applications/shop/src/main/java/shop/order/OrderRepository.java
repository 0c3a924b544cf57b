package shop.order;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;
import shop.customer.Customer;

public interface OrderRepository extends JpaRepository<Order, Long> {
    long countByCustomerAndStatus(Customer customer, Order.Status status);

    @Query("select o from Order o where o.status in ('PAID', 'SHIPPED') order by o.id")
    List<Order> findSold();
}
