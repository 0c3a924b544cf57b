package app;

import static org.junit.Assert.assertEquals;

import java.io.File;
import org.junit.Test;

public class FirstTest {
    @Test
    public void printsOnlyThePrice() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(Jvm.JAVA, "-cp", Jvm.CLASS_PATH, "app.Main", "price");
        assertEquals("5", Jvm.outputOf(builder.start()));
        assertEquals(5, builder.command().size());
    }

    @Test
    public void tidiesUp() throws Exception {
        String[] command = {Jvm.JAVA, "-cp", "classes" + File.pathSeparator + "test-classes", "app.Main", "tidy"};
        assertEquals("", Jvm.outputOf(Runtime.getRuntime().exec(command, new String[0])));
    }
}
