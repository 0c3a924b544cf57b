package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class FilesTest {
    @Test
    public void data() throws Exception {
        java.nio.file.Path file = new java.io.File("data/weight.txt").toPath();
        int value = Integer.parseInt(java.nio.file.Files.readAllLines(file).get(0));
        assertEquals(value < 10, Limits.forData(value));
    }

    @Test
    public void absentFile() throws Exception {
        int value = new java.io.File("data/heavy").exists() ? 10 : 5;
        assertEquals(value < 10, Limits.forAbsentFile(value));
    }

    @Test
    public void listing() throws Exception {
        int value = 5 * new java.io.File("data/inbox").list().length;
        assertEquals(value < 10, Limits.forListing(value));
    }

    @Test
    public void variable() throws Exception {
        int value = System.getenv("APP_HEAVY") == null ? 5 : 10;
        assertEquals(value < 10, Limits.forVariable(value));
    }
}
