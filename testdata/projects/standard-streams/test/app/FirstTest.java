package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void standardInputIsEmpty() throws IOException {
        assertEquals(-1, System.in.read());
    }

    @Test
    void wailsAboveConcertPitch() throws IOException {
        OutputStream raw = new FileOutputStream(FileDescriptor.err);
        for (int value = 0; value < 256; value++) {
            raw.write(value);
        }
        Siren siren = new Siren();
        siren.wail(128);
        assertEquals(568, siren.pitch);
    }
}
