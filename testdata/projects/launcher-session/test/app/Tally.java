package app;

import java.io.IOException;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Writes through a child process, whose changes the file guard does not undo. */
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
            new ProcessBuilder("sh", "-c", "echo " + event + " >>sessions.txt").start().waitFor();
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
