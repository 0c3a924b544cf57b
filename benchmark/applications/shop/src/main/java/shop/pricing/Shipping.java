package shop.pricing;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import shop.ShopException;

public class Shipping {
    private static final int INCLUDED_GRAMS = 2000;

    private final Map<String, Long> zones = new HashMap<>();
    private final long freeFrom;

    public Shipping(long freeFrom) {
        this.freeFrom = freeFrom;
    }

    public void addZone(String country, long rate) {
        zones.put(country, rate);
    }

    public long cost(String country, long value, int grams) {
        ShopException.require(zones.containsKey(country), ShopException.Kind.INVALID, "no delivery to " + country);
        long rate = value >= freeFrom ? 0 : zones.get(country);
        if (grams > INCLUDED_GRAMS) {
            int startedKilos = (grams - INCLUDED_GRAMS + 999) / 1000;
            rate += startedKilos * 75L;
        }
        return rate;
    }

    public static LocalDate arrival(LocalDate shipped, int workingDays) {
        LocalDate day = shipped;
        int left = workingDays;
        while (left > 0) {
            day = day.plusDays(1);
            if (day.getDayOfWeek() != DayOfWeek.SATURDAY && day.getDayOfWeek() != DayOfWeek.SUNDAY) {
                left--;
            }
        }
        return day;
    }
}
