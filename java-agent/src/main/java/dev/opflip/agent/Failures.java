package dev.opflip.agent;

/** Reads a test's exception, whose methods may be mutated code. */
final class Failures {
    private static final int MAX_MESSAGE = 500;
    private static final int MAX_CAUSES = 8;
    private static final int FRAMES = 8;

    private Failures() {
    }

    static String describe(Throwable failure, boolean withTrace) {
        try {
            StringBuilder text = new StringBuilder(shorten(failure.toString()));
            Throwable cause = failure;
            for (int depth = 0; withTrace && cause != null && depth < MAX_CAUSES; depth++) {
                if (depth > 0) {
                    text.append("\nCaused by: ").append(shorten(cause.toString()));
                }
                StackTraceElement[] frames = cause.getStackTrace();
                for (int i = 0; i < Math.min(FRAMES, frames.length); i++) {
                    text.append("\n    at ").append(frames[i]);
                }
                cause = cause.getCause();
            }
            return text.length() == 0 ? failure.getClass().getName() : text.toString();
        } catch (RuntimeException | Error unreadable) {
            return failure.getClass().getName();
        }
    }

    private static String shorten(String message) {
        return message.length() <= MAX_MESSAGE ? message : message.substring(0, MAX_MESSAGE) + "...";
    }
}
