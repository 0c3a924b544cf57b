package rooms;

public record Booking(long id, String room, Slot slot, int price) {}
