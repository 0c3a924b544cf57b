package app;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.junit.Test;

public class HotelTest {
    @Test
    public void switches() {
        assertEquals(3, Hotel.meals(Hotel.Board.FULL));
        assertEquals(List.of(2, 5, 1), List.of(Hotel.stars("BB"), Hotel.stars("Ritz"), Hotel.stars("Inn")));
    }

    @Test
    public void loops() {
        assertEquals(4, Hotel.beds(List.of(new Hotel.Room(1, 2, "sea")), new int[] {1}));
    }

    @Test
    public void resources() throws IOException {
        Hotel hotel = new Hotel();
        assertEquals('a', hotel.read(new StringReader("a")));
        assertEquals(1, hotel.reads());
    }
}
