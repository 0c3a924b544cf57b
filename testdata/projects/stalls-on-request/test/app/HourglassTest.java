package app;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.Test;

public class HourglassTest {
    private static final String SLEEP = java.io.File.separatorChar == '/' ? "sleep 200" : "ping -n 200 127.0.0.1";

    @Test
    public void runsThreeMinutes() throws IOException {
        int seconds = new Hourglass(3).seconds;
        if (Boolean.getBoolean("app.stall")) {
            // Unmutated too: without a sandbox, a mutant may start no command of its own.
            Process child = new ProcessBuilder(SLEEP.split(" ")).start();
            if (seconds != 180) {
                Runtime.getRuntime().addShutdownHook(new Thread(HourglassTest::stall));
                new File("stalled").createNewFile();
                stall();
            }
            child.destroy();
        }
        assertEquals(180, seconds);
    }

    private static void stall() {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(200);
        while (System.nanoTime() < end) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
    }
}
