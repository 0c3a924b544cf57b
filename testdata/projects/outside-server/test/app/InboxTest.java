package app;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.Test;

public class InboxTest {
    @Test
    public void isEmptyWhenTheServerHangsUp() throws IOException {
        Inbox inbox = new Inbox();
        try (Socket server = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("app.port"))) {
            inbox.poll(server.getInputStream());
        }
        assertEquals(0, inbox.waiting);
    }
}
