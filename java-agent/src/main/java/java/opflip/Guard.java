package java.opflip;

import dev.opflip.runtime.Protocol.FileAction;
import dev.opflip.runtime.Protocol.PortUse;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Called from the JDK's own methods before they use a file or a port, start a process, or end the JVM. */
public final class Guard {
    /** Any method may throw {@link Abort} to stop the action. */
    public interface Listener {
        void changing(FileAction action, String... absolutePaths);

        void starting(String absoluteDirectory, String[] command);

        void reading(String absolutePath);

        /** The port is 0 where the system is to choose one. */
        void usingPort(int port, PortUse use);

        void exiting();
    }

    private static final int RANDOM_ACCESS_READ_WRITE = 2;

    /** The sockets that this JVM has bound. */
    private static final Set<Object> BOUND = Collections.newSetFromMap(new WeakHashMap<>());

    /** The open streams that can write, each with its file. */
    private static final Map<Object, Object> WRITERS = Collections.synchronizedMap(new WeakHashMap<>());

    private static Listener listener;

    private Guard() {
    }

    public static void reportTo(Listener newListener) {
        listener = newListener;
    }

    public static void remove(Object file) {
        change(FileAction.REPLACE, file);
    }

    public static void move(Object from, Object to, Object options) {
        boolean isAtomic = Arrays.asList((Object[]) options).contains(StandardCopyOption.ATOMIC_MOVE);
        change(isAtomic ? FileAction.RENAME : FileAction.MOVE, from, to);
    }

    public static void rename(Object from, Object to) {
        change(FileAction.RENAME, from, to);
    }

    public static void write(Object stream, Object file) {
        open(FileAction.WRITE, file);
        WRITERS.put(stream, file);
    }

    private static void open(FileAction action, Object file) {
        change(action, file);
        change(FileAction.OPEN, file);
    }

    public static SeekableByteChannel opened(SeekableByteChannel channel, Path file, Set<?> options) {
        if (writes(options)) {
            WRITERS.put(channel, file);
        }
        return channel;
    }

    public static FileChannel opened(FileChannel channel, Path file, Set<?> options) {
        opened((SeekableByteChannel) channel, file, options);
        return channel;
    }

    /** A mapping outlasts its channel. */
    public static void map(Object channel, Object mode) {
        if (mode == FileChannel.MapMode.READ_WRITE) {
            change(FileAction.OPEN, field(channel, "path"));
        }
    }

    public static void close(Object stream) {
        change(FileAction.CLOSE, WRITERS.remove(stream));
    }

    public static void probe(Object file) {
        if (!(file instanceof Path) || ((Path) file).getFileSystem() == FileSystems.getDefault()) {
            change(FileAction.PROBE, file);
        }
    }

    /** The native code of the JDK and of opflip is known. */
    public static void load(Object owner) {
        ClassLoader loader = owner == null ? null : ((Class<?>) owner).getClassLoader();
        if (loader != null && loader != ClassLoader.getSystemClassLoader().getParent()) {
            Looks.nativeCode();
            change(FileAction.LOAD);
        }
    }

    public static void create(Object file) {
        change(FileAction.CREATE, file);
    }

    /** A write through either name changes both. */
    public static void link(Object link, Object existing) {
        open(FileAction.WRITE, existing);
        open(FileAction.CREATE, link);
    }

    public static File createTemporary(File file) {
        create(file);
        return file;
    }

    public static void adjust(Object file) {
        change(FileAction.ADJUST, file);
    }

    public static void adjustThrough(Object attributeView) {
        adjust(field(attributeView, "file"));
    }

    private static void change(FileAction action, Object... files) {
        String[] paths = new String[files.length];
        for (int i = 0; i < files.length; i++) {
            if (files[i] == null) {
                return;
            }
            paths[i] = absolute(files[i]);
        }
        listener.changing(action, paths);
    }

    public static void start(Object command, Object directory, Object redirects) {
        listener.starting(absolute(directory == null ? "" : directory), (String[]) command);
        for (Redirect redirect : redirects == null ? new Redirect[0] : (Redirect[]) redirects) {
            // The child keeps it open.
            if (redirect.type() != Redirect.Type.READ && redirect.file() != null) {
                open(FileAction.WRITE, redirect.file());
            }
        }
    }

    public static void openRandomAccess(Object stream, Object file, int mode) {
        if ((mode & RANDOM_ACCESS_READ_WRITE) != 0) {
            write(stream, file);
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
        if (writes(options)) {
            open(options.contains(StandardOpenOption.CREATE_NEW) ? FileAction.CREATE : FileAction.WRITE, file);
        } else if (options.contains(StandardOpenOption.DELETE_ON_CLOSE)) {
            open(FileAction.REPLACE, file);
        } else {
            read(file);
        }
    }

    static boolean writes(Set<?> options) {
        return options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
    }

    public static void removeIn(Object directoryStream, Object file) {
        remove(within(directoryStream, file));
    }

    public static void moveIn(Object fromStream, Object from, Object toStream, Object to) {
        rename(within(fromStream, from), within(toStream, to));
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

    /** The stream's own folder if the file is null. */
    static Path within(Object secureDirectoryStream, Object file) {
        Path directory = (Path) field(field(secureDirectoryStream, "ds"), "dir");
        return file == null ? directory : directory.resolve((Path) file);
    }

    private static Object field(Object target, String name) {
        try {
            return Internals.read(target, name);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("opflip's file guard does not know this JDK's " + target.getClass(), e);
        }
    }

    private static String absolute(Object file) {
        if (file instanceof Path) {
            return ((Path) file).toAbsolutePath().toString();
        }
        return new File(file instanceof File ? ((File) file).getPath() : (String) file).getAbsolutePath();
    }
}
