package app;

import java.io.IOException;
import java.io.Reader;
import java.util.List;

public class Hotel {
    public enum Board { HALF, FULL }

    public record Room(int floor, int beds, String view) {
        public Room {
            if (floor < 0) { // boundary: survived; negate: killed
                throw new IllegalArgumentException();
            }
        }

        @Override
        public int beds() {
            return beds; // zero: killed
        }
    }

    private int reads;

    public static int meals(Board board) {
        return switch (board) { // zero: killed
            case HALF -> 2;
            case FULL -> 3;
        };
    }

    public static int stars(String name) {
        switch (name) {
            case "Aa":
            case "BB":
                return 2; // zero: killed
            case "Ritz":
                return 5; // zero: killed
            default:
                return name.equals("Inn") ? 1 : 3; // negate: killed; zero: killed
        }
    }

    public static int beds(List<Room> rooms, int[] cots) {
        assert cots.length < 100 : "too many";
        int sum = 0;
        for (Room room : rooms) {
            sum += room.beds(); // math: killed
        }
        for (int cot : cots) {
            sum += cot; // math: killed
        }
        for (int i = 0; i < cots.length; i++) { // boundary: killed; negate: killed
            sum += cots[i]; // math: killed
        }
        return sum; // zero: killed
    }

    public int read(Reader source) throws IOException {
        try (Reader reader = source) {
            return reader.read(); // zero: killed
        } finally {
            reads++; // math: killed
        }
    }

    public int reads() {
        return reads; // zero: killed
    }
}
