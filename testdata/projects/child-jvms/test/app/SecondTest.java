package app;

import static org.junit.Assert.assertEquals;

import java.util.Scanner;
import org.junit.AfterClass;
import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

/** The child outlives the test that starts it, and is killed in the end. */
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class SecondTest {
    private static Process server;

    private static String ask() throws Exception {
        if (server == null) {
            server = new ProcessBuilder(Jvm.JAVA, "-cp", Jvm.CLASS_PATH, "app.Main", "serve").start();
        }
        server.getOutputStream().write('\n');
        server.getOutputStream().flush();
        return new Scanner(server.getInputStream()).nextLine();
    }

    @AfterClass
    public static void kill() throws Exception {
        if (server != null) {
            server.destroyForcibly().waitFor();
            server = null;
        }
    }

    @Test
    public void answers() throws Exception {
        ask();
    }

    @Test
    public void answersRightly() throws Exception {
        assertEquals("8", ask());
    }
}
