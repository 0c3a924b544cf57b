package shop.order;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;
import org.springframework.boot.test.autoconfigure.orm.jpa.TestEntityManager;
import shop.Fixtures;
import shop.customer.Customer;
import shop.order.Order.Status;

@DataJpaTest
class OrderRepositoryTest {
    @Autowired
    private TestEntityManager entities;
    @Autowired
    private OrderRepository orders;
    private Customer customer;

    @BeforeEach
    void addAnOrderInEachStatus() {
        customer = entities.persist(Fixtures.customer(0));
        for (Status status : Status.values()) {
            Order order = Fixtures.order(customer);
            order.move(Status.PLACED, status);
            entities.persist(order);
        }
        entities.flush();
        entities.clear();
    }

    @Test
    void countsUnpaidOrders() {
        assertThat(orders.countByCustomerAndStatus(customer, Status.PLACED)).isOne();
    }

    @Test
    void onlyPaidAndShippedOrdersAreSold() {
        assertThat(orders.findSold()).extracting(Order::getStatus).containsExactly(Status.PAID, Status.SHIPPED);
    }

    @Test
    void reportsOnWhatWasSold() {
        assertThat(new SalesReports(orders).current()).isEqualTo(new SalesReports.Report(2, 8000, 4000, 0, "PAN-1"));
    }
}
