package app;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.nio.file.Files;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class TillTest {
    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    public static void main(String[] args) {
        System.out.print(args.length == 0 ? Till.total() : Till.change());
    }

    @Test
    public void runsFromAScript() throws Exception {
        File script = folder.newFile("till.sh");
        Files.write(script.toPath(), ("'" + Jvm.JAVA + "' -cp classes:test-classes app.TillTest 2>&1").getBytes());
        assertEquals("5", Jvm.outputOf(new ProcessBuilder("sh", script.getPath()).start()));
    }

    @Test
    public void seesOnlyItsOwnVariables() throws Exception {
        ProcessBuilder printer = new ProcessBuilder("/usr/bin/env");
        printer.environment().clear();
        assertEquals("", Jvm.outputOf(printer.start()));
    }

    @Test
    public void runsWithoutAnEnvironment() throws Exception {
        String[] command = {"env", "-i", Jvm.JAVA, "-cp", Jvm.CLASS_PATH, "app.TillTest", "change"};
        assertEquals("6", Jvm.outputOf(new ProcessBuilder(command).start()));
    }
}
