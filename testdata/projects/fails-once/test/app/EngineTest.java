package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.File;
import java.io.IOException;
import org.junit.Test;

public class EngineTest {
    private final Engine engine = new Engine();

    @Test
    public void idlesSmoothly() {
        engine.start(4);
        assertEquals(800, engine.idle);
    }

    @Test
    public void startsFromCold() throws IOException {
        assertFalse("first run ever", new File("has-run").createNewFile());
        engine.start(4);
        assertEquals(5, engine.choke);
    }
}
