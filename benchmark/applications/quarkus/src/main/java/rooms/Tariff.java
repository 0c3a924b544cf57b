package rooms;

public record Tariff(int hourly, int eveningHourly) {
    private static final int EVENING = 18;

    int price(Slot slot) {
        int price = 0;
        for (int hour = slot.from(); hour < slot.to(); hour++) {
            price += hour < EVENING ? hourly : eveningHourly;
        }
        return slot.hours() >= 4 ? price - price / 10 : price;
    }
}
