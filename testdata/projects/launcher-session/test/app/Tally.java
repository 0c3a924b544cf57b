package app;

import java.io.IOException;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Tells the port -Dapp.tally through a child process, which the JDK does not report. */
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
            String line = "echo " + event + " >/dev/udp/127.0.0.1/" + System.getProperty("app.tally");
            new ProcessBuilder("bash", "-c", line).start().waitFor();
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
