package app;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

final class Square {
    static final Map<Square, String> OPENING = new HashMap<>(Collections.singletonMap(new Square(4, 1), "king"));

    private final int[] place;

    Square(int file, int rank) {
        place = new int[] {file, rank};
    }

    @Override
    public int hashCode() {
        return place[0] * 8 + place[1]; // math: survived; math: survived; zero: survived
    }

    @Override
    public boolean equals(Object other) {
        return Arrays.equals(place, ((Square) other).place); // false: killed; true: killed
    }
}
