package rooms;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

@ApplicationScoped
public class Planner {
    private final Map<String, Integer> seats = new TreeMap<>();
    private final List<Booking> bookings = new ArrayList<>();
    private final Tariff tariff;
    private long lastId;

    Planner(Tariff tariff) {
        this.tariff = tariff;
    }

    synchronized void addRoom(String room, int capacity) {
        seats.put(room, capacity);
    }

    synchronized List<String> freeRooms(Slot slot, int people) {
        return seats.keySet().stream().filter(room -> seats.get(room) >= people && isFree(room, slot)).toList();
    }

    synchronized Optional<Booking> book(Slot slot, int people) {
        return freeRooms(slot, people).stream().findFirst().map(room -> {
            Booking booking = new Booking(++lastId, room, slot, tariff.price(slot));
            bookings.add(booking);
            return booking;
        });
    }

    synchronized boolean cancel(long id) {
        return bookings.removeIf(booking -> booking.id() == id);
    }

    private boolean isFree(String room, Slot slot) {
        return bookings.stream().noneMatch(booking -> booking.room().equals(room) && booking.slot().overlaps(slot));
    }
}
