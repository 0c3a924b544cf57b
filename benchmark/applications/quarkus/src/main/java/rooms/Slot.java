package rooms;

/** Whole hours of one day; the end is exclusive. */
public record Slot(int from, int to) {
    boolean isWithinOpeningHours() {
        return from >= 8 && from < to && to <= 22;
    }

    boolean overlaps(Slot other) {
        return from < other.to && other.from < to;
    }

    int hours() {
        return to - from;
    }
}
