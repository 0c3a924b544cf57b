package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.junit.jupiter.api.Test;

class AlbumTest {
    @Test
    void indexHasAnEntryForTenThousandPhotos() {
        Album album = new Album();
        album.bind(50_000);
        assertEquals(5, album.index.length);
    }

    @Test
    void scanningEmptiesThePile() {
        Deque<String> pile = new ArrayDeque<>(Arrays.asList("beach"));
        new Album().scan(pile);
        assertTrue(pile.isEmpty());
    }
}
