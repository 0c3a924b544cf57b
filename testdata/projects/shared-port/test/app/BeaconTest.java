package app;

import static org.junit.Assert.assertEquals;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.junit.Test;

public class BeaconTest {
    @Test
    public void signalCrossesTheSocket() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        int port = Integer.getInteger("app.port");
        try (ServerSocket server = new ServerSocket(port, 1, loopback);
            Socket receiver = new Socket(loopback, port);
            Socket sender = server.accept()) {
            Beacon beacon = new Beacon();
            beacon.tune(9);
            Thread.sleep(80);
            sender.getOutputStream().write(beacon.signal);
            assertEquals(73, receiver.getInputStream().read());
        }
    }
}
