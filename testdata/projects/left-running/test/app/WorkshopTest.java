package app;

import static org.junit.Assert.assertEquals;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.Test;

public class WorkshopTest {
    private static final String SLEEP = java.io.File.separatorChar == '/' ? "sleep 200" : "ping -n 200 127.0.0.1";

    @Test
    public void closingPaysTheCrew() throws Exception {
        ExecutorService crew = Executors.newSingleThreadExecutor();
        int hours = crew.submit(() -> 8).get();
        Workshop workshop = new Workshop();
        workshop.close(crew, new ProcessBuilder(SLEEP.split(" ")).start(), hours);
        assertEquals(200, workshop.wages);
    }
}
