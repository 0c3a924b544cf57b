package app;

import static org.junit.Assert.assertEquals;

import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.Test;

public class MeterTest {
    private static ServerSocket server;

    @Test
    public void counts() throws Exception {
        if (server == null) {
            server = new ServerSocket(Integer.getInteger("app.port"), 1, InetAddress.getLoopbackAddress());
        }
        Meter meter = new Meter();
        meter.serve(2);
        assertEquals(2048, meter.bytes);
    }
}
