package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.Before;
import org.junit.Test;

public class JanitorTest {
    private final File scratch = new File("documents/scratch.tmp");
    private final File trash = new File("trash");
    private Janitor janitor;

    @Before
    public void leaveScratchFile() throws IOException {
        Files.write(scratch.toPath(), new byte[3]);
        janitor = new Janitor();
    }

    @Test
    public void deletesWithIo() {
        janitor.deleteWithIo();
        assertFalse(scratch.exists());
    }

    @Test
    public void deletesWithNio() throws IOException {
        janitor.deleteWithNio();
        assertFalse(scratch.exists());
    }

    @Test
    public void movesWithIo() {
        janitor.moveWithIo(trash);
        assertFalse(scratch.exists());
    }

    @Test
    public void movesWithNio() throws IOException {
        janitor.moveWithNio(trash);
        assertFalse(scratch.exists());
    }

    @Test
    public void blanksWithStream() throws IOException {
        janitor.blankWithStream();
        assertEquals(0, scratch.length());
    }

    @Test
    public void blanksWithRandomAccess() throws IOException {
        janitor.blankWithRandomAccess();
        assertEquals(0, scratch.length());
    }

    @Test
    public void blanksWithNio() {
        janitor.blankWithNioIgnoringErrors();
        assertEquals(0, scratch.length());
    }

    @Test
    public void rewritesTheJournal() throws IOException {
        janitor.record(4);
        assertEquals(5, new File("journal.txt").length());
    }
}
