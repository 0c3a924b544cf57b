import com.sun.net.httpserver.HttpServer;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** As {@link OnFiles}, for sockets, pipes and events. */
final class OnSockets {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private OnSockets() {}

    static Callable<Object> selectedPipe() throws Exception {
        Pipe pipe = Pipe.open();
        pipe.sink().write(ByteBuffer.wrap(new byte[] {1, 2}));
        Selector selector = Selector.open();
        pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        selector.selectNow();
        selector.selectedKeys().clear();
        Selector idle = Selector.open();
        FutureTask<Integer> selecting = new FutureTask<>(idle::select);
        new Thread(selecting).start();
        return () -> {
            idle.wakeup();
            String seen = selecting.get() + " " + selector.select() + " " + pipe.source().read(ByteBuffer.allocate(9));
            pipe.sink().close();
            return seen + " " + pipe.source().read(ByteBuffer.allocate(9));
        };
    }

    static Callable<Object> connection() throws IOException {
        try (ServerSocket server = new ServerSocket(0)) {
            Socket near = new Socket(LOOPBACK, server.getLocalPort());
            Socket far = server.accept();
            near.setTcpNoDelay(true);
            near.getOutputStream().write('a');
            far.getOutputStream().write('b');
            far.shutdownOutput();
            return () -> {
                near.getOutputStream().write('c');
                boolean isPrompt = near.getTcpNoDelay();
                near.shutdownOutput();
                return rest(far.getInputStream()) + " " + rest(near.getInputStream()) + " " + isPrompt;
            };
        }
    }

    static Callable<Object> closedPeer() throws IOException {
        try (ServerSocket server = new ServerSocket(0)) {
            Socket near = new Socket(LOOPBACK, server.getLocalPort());
            try (Socket far = server.accept()) {
                far.getOutputStream().write('z');
            }
            return () -> rest(near.getInputStream());
        }
    }

    static Callable<Object> unconnected() throws IOException {
        SocketChannel channel = SocketChannel.open();
        return () -> {
            try (ServerSocket server = new ServerSocket(0)) {
                return channel.connect(new InetSocketAddress(LOOPBACK, server.getLocalPort()));
            }
        };
    }

    static Callable<Object> webServer() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        int[] requests = {0};
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('0' + ++requests[0]);
            exchange.close();
        });
        server.start();
        int port = server.getAddress().getPort();
        URL url = URI.create("http://127.0.0.1:" + port).toURL();
        rest(url.openStream());
        return () -> {
            String keptAlive = rest(url.openStream());
            Socket fresh = new Socket(LOOPBACK, port);
            fresh.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes("UTF-8"));
            String answer = rest(fresh.getInputStream());
            return keptAlive + answer.substring(answer.length() - 1);
        };
    }

    /** The probe says whether a connection to the listener's first port reaches this process. */
    static Callable<Object> listener() throws IOException {
        ServerSocket server = new ServerSocket(0, 9, LOOPBACK);
        server.setSoTimeout(200);
        return () -> {
            new Socket(LOOPBACK, server.getLocalPort()).close();
            try {
                return server.accept() != null;
            } catch (SocketTimeoutException elsewhere) {
                return false;
            }
        };
    }

    static Callable<Object> freedPort() throws IOException {
        ServerSocket server = new ServerSocket(0, 9, LOOPBACK);
        return () -> {
            server.close();
            return new ServerSocket(server.getLocalPort(), 9, LOOPBACK).isBound();
        };
    }

    static Callable<Object> datagrams() throws IOException {
        DatagramSocket receiver = new DatagramSocket(0, LOOPBACK);
        DatagramSocket sender = new DatagramSocket();
        sender.connect(receiver.getLocalSocketAddress());
        return () -> {
            sender.send(new DatagramPacket(new byte[3], 3));
            DatagramPacket packet = new DatagramPacket(new byte[9], 9);
            receiver.receive(packet);
            return packet.getLength();
        };
    }

    /** Needs Java 16. */
    static Callable<Object> unixListener() throws Exception {
        SocketAddress address = (SocketAddress) Class.forName("java.net.UnixDomainSocketAddress")
                .getMethod("of", String.class).invoke(null, "socket");
        ServerSocketChannel server = (ServerSocketChannel) ServerSocketChannel.class
                .getMethod("open", ProtocolFamily.class).invoke(null, StandardProtocolFamily.valueOf("UNIX"));
        server.bind(address);
        return () -> SocketChannel.open(address).isConnected() && server.accept() != null;
    }

    static Callable<Object> unaccepted() throws IOException {
        ServerSocket server = new ServerSocket(0, 9, LOOPBACK);
        Socket client = new Socket(LOOPBACK, server.getLocalPort());
        return () -> server.accept().getPort() == client.getLocalPort();
    }

    /** The test passes a socket pair as 100 and 101, a duplicate of 101 as 102, an eventfd, and a timerfd. */
    static Callable<Object> inherited() throws Exception {
        new FileOutputStream(descriptor(100)).write('a');
        return () -> {
            new FileOutputStream(descriptor(100)).write('b');
            return first(101, 1) + " " + first(102, 1) + " " + first(103, 8) + " " + first(104, 8);
        };
    }

    private static int first(int fd, int length) throws Exception {
        byte[] bytes = new byte[length];
        new FileInputStream(descriptor(fd)).read(bytes);
        return bytes[0];
    }

    private static FileDescriptor descriptor(int fd) throws Exception {
        Constructor<FileDescriptor> constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        return constructor.newInstance(fd);
    }

    private static String rest(InputStream in) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next = in.read(); next >= 0; next = in.read()) {
            text.append((char) next);
        }
        return text.toString();
    }
}
