package java.opflip;

import dev.opflip.runtime.Protocol.PortUse;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.NetworkChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** Called from the JDK's own methods before they use a file or a port, or end the JVM. */
public final class Guard {
    /** Any method may throw {@link Abort} to stop the action. */
    public interface Listener {
        /** With {@code followsLink}, a symbolic link stands for its target. */
        void changing(String absolutePath, boolean followsLink);

        /** The action fails by itself if the file exists. */
        void creating(String absolutePath);

        void reading(String absolutePath);

        /** The port is 0 where the system is to choose one. */
        void usingPort(int port, PortUse use);

        void exiting();
    }

    private static final int RANDOM_ACCESS_READ_WRITE = 2;

    /** The sockets that this JVM has bound. */
    private static final Set<Object> BOUND = Collections.newSetFromMap(new WeakHashMap<>());

    private static Listener listener;

    private Guard() {
    }

    public static void reportTo(Listener newListener) {
        listener = newListener;
    }

    public static void remove(Object file) {
        if (file != null) {
            listener.changing(absolute(file), false);
        }
    }

    public static void move(Object from, Object to) {
        remove(from);
        remove(to);
    }

    public static void write(Object file) {
        if (file != null) {
            listener.changing(absolute(file), true);
        }
    }

    public static void create(Object file) {
        if (file != null) {
            listener.creating(absolute(file));
        }
    }

    public static void openRandomAccess(Object file, int mode) {
        if ((mode & RANDOM_ACCESS_READ_WRITE) != 0) {
            write(file);
        } else {
            read(file);
        }
    }

    public static void read(Object file) {
        if (file != null) {
            listener.reading(absolute(file));
        }
    }

    public static void openChannel(Object file, Object openOptions) {
        Set<?> options = (Set<?>) openOptions;
        boolean writes = options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
        if (writes && options.contains(StandardOpenOption.CREATE_NEW)) {
            create(file);
        } else if (writes) {
            write(file);
        } else if (options.contains(StandardOpenOption.DELETE_ON_CLOSE)) {
            remove(file);
        } else {
            read(file);
        }
    }

    public static void removeIn(Object directoryStream, Object file) {
        remove(within(directoryStream, file));
    }

    public static void moveIn(Object fromStream, Object from, Object toStream, Object to) {
        move(within(fromStream, from), within(toStream, to));
    }

    public static void openChannelIn(Object directoryStream, Object file, Object options) {
        openChannel(within(directoryStream, file), options);
    }

    public static void bind(Object socket, Object address) {
        listener.usingPort(address instanceof InetSocketAddress ? ((InetSocketAddress) address).getPort() : 0,
                PortUse.BIND);
        synchronized (BOUND) {
            BOUND.add(socket);
        }
    }

    public static void connect(Object address) {
        if (address instanceof InetSocketAddress && !((InetSocketAddress) address).isUnresolved()) {
            InetAddress host = ((InetSocketAddress) address).getAddress();
            int port = ((InetSocketAddress) address).getPort();
            boolean isLocal = host.isLoopbackAddress() || host.isAnyLocalAddress();
            listener.usingPort(port, !isLocal ? PortUse.CONNECT_REMOTELY
                    : listensOn(port) ? PortUse.CONNECT_TO_OWN : PortUse.CONNECT_LOCALLY);
        }
    }

    private static boolean listensOn(int port) {
        Object[] sockets;
        synchronized (BOUND) {
            sockets = BOUND.toArray();
        }
        for (Object socket : sockets) {
            try {
                Object address = socket instanceof ServerSocket && !((ServerSocket) socket).isClosed()
                        ? ((ServerSocket) socket).getLocalSocketAddress()
                        : socket instanceof NetworkChannel ? ((NetworkChannel) socket).getLocalAddress() : null;
                if (address instanceof InetSocketAddress && ((InetSocketAddress) address).getPort() == port) {
                    return true;
                }
            } catch (IOException closed) {
                // It no longer listens.
            }
        }
        return false;
    }

    public static void exit() {
        listener.exiting();
    }

    private static Path within(Object secureDirectoryStream, Object file) {
        try {
            Path directory = (Path) Internals.read(Internals.read(secureDirectoryStream, "ds"), "dir");
            return directory.resolve((Path) file);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("opflip's file guard does not know this JDK's directory streams", e);
        }
    }

    private static String absolute(Object file) {
        if (file instanceof Path) {
            return ((Path) file).toAbsolutePath().toString();
        }
        return new File(file instanceof File ? ((File) file).getPath() : (String) file).getAbsolutePath();
    }
}
