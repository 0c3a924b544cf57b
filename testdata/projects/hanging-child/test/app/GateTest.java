package app;

import java.io.File;
import org.junit.Test;

public class GateTest {
    public static void main(String[] args) {
        while (Gate.width() == 0) {
            Thread.yield();
        }
    }

    @Test
    public void opens() throws Exception {
        String java = new File(System.getProperty("java.home"), "bin/java").getPath();
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "app.GateTest").start().waitFor();
    }
}
