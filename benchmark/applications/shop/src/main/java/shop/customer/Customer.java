package shop.customer;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.Locale;
import shop.ShopException;

@Entity
public class Customer {
    public enum Tier { BASIC, SILVER, GOLD }

    @Id
    private String email;
    private String country;
    private int points;

    protected Customer() {}

    public Customer(String email, String country) {
        ShopException.require(email.indexOf('@') > 0, ShopException.Kind.INVALID, "malformed address");
        this.email = email.toLowerCase(Locale.ROOT);
        this.country = country;
    }

    public void earn(long spent) {
        int earned = (int) (spent / 100);
        points += getTier() == Tier.GOLD ? earned * 2 : earned;
    }

    public void forfeit(long refunded) {
        points = Math.max(0, points - (int) (refunded / 100));
    }

    public Tier getTier() {
        if (points >= 2000) {
            return Tier.GOLD;
        }
        return points >= 500 ? Tier.SILVER : Tier.BASIC;
    }

    public String getEmail() {
        return email;
    }

    public String getCountry() {
        return country;
    }

    public int getPoints() {
        return points;
    }
}
