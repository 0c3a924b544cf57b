package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.File;
import org.junit.Test;

public class FirstTest {
    @Test
    public void countsUnderALock() throws Exception {
        File lock = new File("export.lock");
        assertTrue(lock.createNewFile());
        lock.deleteOnExit();
        Export export = new Export();
        export.count(100);
        assertEquals(2, export.pages);
    }
}
