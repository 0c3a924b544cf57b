package dev.opflip.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.opflip.Probes;

/** Reads a test's exception, whose methods may be mutated code. */
final class Failures {
    private static final boolean SHOWN = Boolean.getBoolean("opflip.showFailures");
    /** Far more than opflip keeps of a message, since it looks for secrets before it cuts. */
    private static final int MAX_MESSAGE = 16_000;
    /** opflip cuts each part by itself. Unicode keeps this character out of text. */
    private static final char END_OF_PART = '\uffff';
    private static final int MAX_CAUSES = 8;
    private static final int FRAMES = 8;
    private static final String[] REFLECTION = {"jdk.internal.reflect.", "sun.reflect.", "java.lang.reflect."};
    private static final String[] FRAMEWORKS =
        {"java.", "jdk.", "sun.", "junit.", "org.junit.", "org.testng.", "org.scalatest.", "dev.opflip."};

    private Failures() {
    }

    /** For {@code opflip replay}. A test may have replaced {@code System.err}. */
    static void showIfAsked(Throwable failure) {
        if (SHOWN) {
            try {
                failure.printStackTrace(new PrintStream(new FileOutputStream(FileDescriptor.err), true));
            } catch (RuntimeException | Error unreadable) {
                // The verdict names its type.
            }
        }
    }

    /** What the exception's methods reach is no part of the test. */
    static String describe(Throwable failure, boolean withTrace) {
        return Probes.unmarked(() -> inWords(failure, withTrace));
    }

    private static String inWords(Throwable failure, boolean withTrace) {
        try {
            StringBuilder text = new StringBuilder(shorten(failure.toString()));
            Throwable cause = failure;
            for (int depth = 0; withTrace && cause != null && depth < MAX_CAUSES; depth++) {
                if (depth > 0) {
                    text.append(END_OF_PART).append("\nCaused by: ").append(shorten(cause.toString()));
                }
                StackTraceElement[] frames = cause.getStackTrace();
                for (int i = 0; i < Math.min(FRAMES, frames.length); i++) {
                    text.append(END_OF_PART).append("\n    at ").append(frames[i]);
                }
                cause = cause.getCause();
            }
            return text.length() == 0 ? failure.getClass().getName() : text.toString();
        } catch (RuntimeException | Error unreadable) {
            return failure.getClass().getName();
        }
    }

    /**
     * The line of the test method, which a framework calls by reflection and which may be inherited.
     * Failing that, as in a dynamic test, the innermost line of the test's class. May be null.
     */
    static StackTraceElement placeInTest(Throwable failure, String testClass) {
        try {
            StackTraceElement[] frames = failure.getStackTrace();
            StackTraceElement found = null;
            for (int i = 0; i + 1 < frames.length; i++) {
                String name = frames[i].getClassName();
                boolean isFirstOwn = found == null && !testClass.isEmpty() && name.startsWith(testClass);
                boolean isCalled = startsWithAny(frames[i + 1].getClassName(), REFLECTION)
                        && !startsWithAny(name, FRAMEWORKS);
                if ((isFirstOwn || isCalled) && frames[i].getFileName() != null && frames[i].getLineNumber() > 0) {
                    found = frames[i];
                }
            }
            return found;
        } catch (RuntimeException | Error unreadable) {
            return null;
        }
    }

    private static boolean startsWithAny(String name, String[] prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static String shorten(String message) {
        return message.length() <= MAX_MESSAGE ? message : message.substring(0, MAX_MESSAGE) + "...";
    }
}
