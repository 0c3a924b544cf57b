package app;

import static org.junit.Assert.assertEquals;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.Test;

public class WorkshopTest {
    @Test
    public void closingPaysTheCrew() throws Exception {
        ExecutorService crew = Executors.newSingleThreadExecutor();
        int hours = crew.submit(() -> 8).get();
        Workshop workshop = new Workshop();
        workshop.close(crew, new ProcessBuilder("sleep", "200").start(), hours);
        assertEquals(200, workshop.wages);
    }
}
