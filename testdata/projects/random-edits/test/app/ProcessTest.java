package app;

import static org.junit.Assert.assertEquals;

import java.util.Scanner;
import org.junit.Test;

public class ProcessTest {
    @Test
    public void process() throws Exception {
        int n = new Scanner(new ProcessBuilder("cat", "data/piped.txt").start().getInputStream()).nextInt();
        assertEquals(n >= 10, Limits.byProcess(n));
    }
}
