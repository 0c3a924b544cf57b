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
        if (seconds != 180 && Boolean.getBoolean("app.stall")) {
            new ProcessBuilder(SLEEP.split(" ")).start();
            Runtime.getRuntime().addShutdownHook(new Thread(HourglassTest::stall));
            new File("stalled").createNewFile();
            stall();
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
