package shop.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;
import org.springframework.context.ApplicationEventPublisher;
import shop.Fixtures;
import shop.catalog.Catalog;
import shop.catalog.Product;
import shop.customer.Customer;
import shop.customer.CustomerRepository;
import shop.order.Order.Status;
import shop.pricing.Pricing;

@ExtendWith(MockitoExtension.class)
class OrderServiceTest {
    private final Customer customer = Fixtures.customer(100);
    private final Order order = Fixtures.order(customer);
    @Mock
    private OrderRepository orders;
    @Mock
    private CustomerRepository customers;
    @Mock
    private Catalog catalog;
    @Mock
    private Pricing pricing;
    @Mock
    private PaymentGateway payments;
    @Mock
    private ApplicationEventPublisher events;
    private OrderService service;

    @BeforeEach
    void setUp() {
        Clock friday = Clock.fixed(Instant.parse("2024-03-08T10:00:00Z"), ZoneOffset.UTC);
        service = new OrderService(orders, customers, catalog, pricing, payments, events, friday, Fixtures.PROPERTIES);
    }

    private void givenAnOrder(Status status) {
        order.move(Status.PLACED, status);
        when(orders.findById(1L)).thenReturn(Optional.of(order));
    }

    @Test
    void placingReservesStock() {
        Product pan = Fixtures.pan(5);
        when(customers.findById("eve")).thenReturn(Optional.of(customer));
        when(catalog.find("PAN-1")).thenReturn(pan);
        service.place("eve", Map.of("PAN-1", 2), null);
        assertThat(pan.getStock()).isEqualTo(3);
        verify(orders).save(any());
    }

    @Test
    void unpaidOrdersBlockANewOne() {
        when(customers.findById("eve")).thenReturn(Optional.of(customer));
        when(orders.countByCustomerAndStatus(customer, Status.PLACED)).thenReturn(5L);
        assertThatThrownBy(() -> service.place("eve", Map.of("PAN-1", 1), null)).hasMessageContaining("unpaid");
        verifyNoInteractions(catalog);
    }

    @Test
    void payingEarnsPoints() {
        givenAnOrder(Status.PLACED);
        when(payments.charge("eve@example.com", 5445)).thenReturn(true);
        assertThat(service.pay(1).getStatus()).isEqualTo(Status.PAID);
        assertThat(customer.getPoints()).isEqualTo(154);
    }

    @Test
    void aDeclinedPaymentEarnsNothing() {
        givenAnOrder(Status.PLACED);
        assertThatThrownBy(() -> service.pay(1)).hasMessage("payment declined");
        verifyNoInteractions(events);
    }

    @Test
    void aDomesticParcelTakesOneWorkingDay() {
        givenAnOrder(Status.PAID);
        assertThat(service.ship(1).getArrival()).isEqualTo("2024-03-11");
    }

    @Test
    void cancellingAPaidOrderRefundsIt() {
        givenAnOrder(Status.PAID);
        service.cancel(1);
        verify(payments).charge("eve@example.com", -5445);
        verify(catalog).restock("PAN-1", 2);
    }

    @Test
    void aShippedOrderCannotBeCancelled() {
        givenAnOrder(Status.SHIPPED);
        assertThatThrownBy(() -> service.cancel(1)).hasMessage("the order is SHIPPED");
    }

    @Test
    void aReturnRefundsAllButShipping() {
        givenAnOrder(Status.PAID);
        order.ship(LocalDate.of(2024, 3, 1));
        assertThat(service.takeBack(1).getStatus()).isEqualTo(Status.RETURNED);
        verify(payments).charge("eve@example.com", -4945);
    }
}
