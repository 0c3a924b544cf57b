package app;

public class Letter {
    private int pages;

    public Letter dropped(long weight, String stamp) {
        return forwarded(weight); // null: survived
    }

    private Letter forwarded(double weight) {
        for (long sheet : new long[] {1, 2}) {
            pages = (int) sheet;
        }
        return this; // null: survived
    }

    public Letter usedOnce() {
        return forwardedAndUsed(); // null: killed
    }

    public Letter forwardedAndUsed() {
        return this; // null: killed
    }

    public Letter reflected() {
        return this; // null: killed
    }

    public Letter overridden() {
        return this; // null: killed
    }

    public int recursive(boolean isOuter) {
        if (isOuter) { // negate: killed
            pages = recursive(false);
        }
        return 7; // zero: killed
    }

    public int pages() {
        return pages; // zero: killed
    }
}
