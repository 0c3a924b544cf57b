package app;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Scanner;
import org.junit.Test;

public class FileTest {
    @Test
    public void file() throws Exception {
        int n = Integer.parseInt(Files.readAllLines(Paths.get("data/number.txt")).get(0));
        assertEquals(n >= 10, Limits.byFile(n));
    }

    @Test
    public void listing() throws Exception {
        int n = new File("data/inbox").list().length * 5;
        assertEquals(n >= 10, Limits.byListing(n));
    }

    @Test
    public void look() throws Exception {
        int n = Files.exists(Paths.get("data/flag")) ? 10 : 5;
        assertEquals(n >= 10, Limits.byLook(n));
    }

    @Test
    public void mode() throws Exception {
        int n = new File("data/tool").canExecute() ? 10 : 5;
        assertEquals(n >= 10, Limits.byMode(n));
    }

    @Test
    public void resource() throws Exception {
        int n = new Scanner(getClass().getResourceAsStream("number.txt")).nextInt();
        assertEquals(n >= 10, Limits.byResource(n));
    }
}
