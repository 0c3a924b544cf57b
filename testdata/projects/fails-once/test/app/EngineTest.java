package app;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.Test;

public class EngineTest {
    private final Engine engine = new Engine();

    @Test
    public void idlesSmoothly() {
        engine.start(4);
        assertEquals(800, engine.idle);
    }

    @Test
    public void startsFromCold() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("app.port"))) {
            assertEquals("first run ever", -1, socket.getInputStream().read());
        }
        engine.start(4);
        assertEquals(5, engine.choke);
    }
}
