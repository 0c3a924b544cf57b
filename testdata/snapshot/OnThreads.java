import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;
import java.util.zip.Deflater;

/** As {@link OnFiles}, for threads and processes. */
final class OnThreads {
    private static final Path SELF = Paths.get("/proc/self");

    static volatile boolean isResting;
    private static Path home;
    private static volatile Throwable failure;
    private static volatile boolean isEnding;

    private OnThreads() {}

    static Callable<Object> counter() {
        int[] count = {0};
        return () -> ++count[0];
    }

    /** Keeps 200 MB, after much garbage. The probe allocates 1 MB, as a short test might. */
    static Callable<Object> large() {
        byte[][] kept = new byte[200_000][];
        for (int i = 0; i < 5 * kept.length; i++) {
            kept[i / 5] = new byte[1000];
        }
        return () -> {
            for (int i = 0; i < 1000; i++) {
                kept[i] = new byte[1000];
            }
            return kept.length;
        };
    }

    /** Closing a channel signals the thread that reads it, and so needs that thread's new id. */
    static Callable<Object> blockedReader() throws Exception {
        Pipe pipe = Pipe.open();
        FutureTask<Object> reading = new FutureTask<>(() -> {
            try {
                return pipe.source().read(ByteBuffer.allocate(1));
            } catch (ClosedChannelException closed) {
                return "closed";
            }
        });
        Thread reader = new Thread(reading);
        reader.start();
        Thread.sleep(50);
        return () -> {
            pipe.source().close();
            reader.join();
            System.gc();
            return reading.get();
        };
    }

    /** A process that attaches to a JVM, as Mockito's helper does, looks for its socket this way. */
    static Callable<Object> visible() {
        return () -> new ProcessBuilder("sh", "-c", "test -d /proc/$PPID/root/tmp").start().waitFor();
    }

    static Callable<Object> child() throws IOException {
        Process child = new ProcessBuilder("cat").start();
        return () -> {
            child.getOutputStream().close();
            return child.waitFor();
        };
    }

    /**
     * Threads that keep all parts of the JVM busy, unless they are told to rest. In a copy, or once
     * probed, each finishes its round, does another and ends.
     */
    static Callable<Object> busy() throws IOException {
        home = Files.readSymbolicLink(SELF);
        TreeMap<Integer, int[]> kept = new TreeMap<>();
        URL[] classPath = {OnThreads.class.getProtectionDomain().getCodeSource().getLocation()};
        List<Thread> threads = new ArrayList<>();
        threads.add(repeat(() -> allocate(kept)));
        threads.add(repeat(() -> allocate(kept)));
        threads.add(repeat(() -> {
            // A new class each time, for the compilers and for unloading.
            try (URLClassLoader loader = new URLClassLoader(classPath, null)) {
                Object sum = loader.loadClass("OnThreads$Sum").getConstructor().newInstance();
                return ((IntSupplier) sum).getAsInt() == new Sum().getAsInt();
            }
        }));
        threads.add(repeat(() -> {
            FutureTask<Boolean> task = new FutureTask<>(OnThreads::useLibc);
            new Thread(task).start();
            return task.get();
        }));
        return () -> {
            isEnding = true;
            for (Thread thread : threads) {
                thread.join();
            }
            if (System.nanoTime() / 1000 % 50 == 0) {
                System.gc();
            }
            return failure == null ? "sound" : failure;
        };
    }

    private static Thread repeat(Callable<Boolean> round) {
        Thread thread = new Thread(() -> {
            boolean isLast = false;
            do {
                try {
                    while (isResting && !isEnding) {
                        Thread.sleep(2);
                    }
                    isLast = isEnding || !Files.readSymbolicLink(SELF).equals(home);
                    if (!round.call()) {
                        throw new AssertionError("a wrong result");
                    }
                } catch (Throwable thrown) {
                    failure = thrown;
                }
            } while (!isLast);
        });
        thread.start();
        return thread;
    }

    private static boolean allocate(TreeMap<Integer, int[]> kept) {
        for (int i = 0; i < 40; i++) {
            int key = ThreadLocalRandom.current().nextInt(1000);
            int[] value = new int[200];
            value[199] = key;
            synchronized (kept) {
                int[] old = kept.put(key, value);
                if (old != null && old[199] != key) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Uses malloc, files, and the dynamic loader, which looks for a native method at each call until it finds it. */
    private static boolean useLibc() throws IOException {
        new Deflater().end();
        try {
            missing();
            return false;
        } catch (UnsatisfiedLinkError expected) {
            return Files.readAllBytes(Paths.get("given.txt")).length == 3;
        }
    }

    private static native void missing();

    public static final class Sum implements IntSupplier {
        @Override
        public int getAsInt() {
            double sum = 0;
            for (int i = 0; i < 1500; i++) {
                sum += quarter(i);
            }
            return (int) sum;
        }

        private static double quarter(int number) {
            return number * 0.25;
        }
    }
}
