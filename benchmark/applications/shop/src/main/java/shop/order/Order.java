package shop.order;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import shop.ShopException;
import shop.customer.Customer;
import shop.pricing.Quote;

@Entity
@Table(name = "orders")
public class Order {
    public enum Status { PLACED, PAID, SHIPPED, CANCELLED, RETURNED }

    @Id
    @GeneratedValue
    private Long id;
    @ManyToOne
    private Customer customer;
    @ElementCollection(fetch = FetchType.EAGER)
    private List<OrderLine> lines;
    @Embedded
    private Quote quote;
    @Enumerated(EnumType.STRING)
    private Status status = Status.PLACED;
    private LocalDate arrival;

    protected Order() {}

    public Order(Customer customer, List<OrderLine> lines, Quote quote) {
        this.customer = customer;
        this.lines = new ArrayList<>(lines);
        this.quote = quote;
    }

    void move(Status from, Status to) {
        ShopException.require(status == from, ShopException.Kind.CONFLICT, "the order is " + status);
        status = to;
    }

    void ship(LocalDate expected) {
        move(Status.PAID, Status.SHIPPED);
        arrival = expected;
    }

    public Long getId() {
        return id;
    }

    public Customer getCustomer() {
        return customer;
    }

    public List<OrderLine> getLines() {
        return lines;
    }

    public long getTotal() {
        return quote.total();
    }

    public Quote getQuote() {
        return quote;
    }

    public Status getStatus() {
        return status;
    }

    public LocalDate getArrival() {
        return arrival;
    }
}
