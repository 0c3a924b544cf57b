package app;

import java.io.IOException;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Writes to the file at -Dapp.tally through a child process, which the JDK does not report. */
public class Tally implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        note("opened");
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        note("closed");
    }

    private static void note(String event) {
        try {
            new ProcessBuilder("sh", "-c", "echo " + event + " >>\"$0\"", System.getProperty("app.tally"))
                    .start().waitFor();
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
