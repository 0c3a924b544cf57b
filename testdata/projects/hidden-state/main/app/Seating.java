package app;

import java.util.HashMap;
import java.util.Map;

final class Seating {
    static final Map<String, Integer> SEATS = new HashMap<>();
    static final Map<String, Integer> EXITS = new HashMap<>();

    static void register(String hall, int rows, int perRow) {
        SEATS.putIfAbsent(hall, rows * perRow); // math: killed
        EXITS.putIfAbsent(hall, rows / 5); // math: survived
    }
}
