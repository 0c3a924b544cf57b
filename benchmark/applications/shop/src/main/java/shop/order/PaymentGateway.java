package shop.order;

public interface PaymentGateway {
    /** A negative amount is a refund. */
    boolean charge(String account, long amount);
}
