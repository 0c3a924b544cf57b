package java.opflip;

import java.util.function.Predicate;

/** Called from the frameworks before they run a test or a container, so that a run under way can leave it out. */
public final class Skips {
    private static volatile Predicate<String> isSkipped = id -> false;

    private Skips() {
    }

    public static void decideWith(Predicate<String> isSkippedId) {
        isSkipped = isSkippedId;
    }

    /** Takes the Platform's {@code NodeTestTask}. */
    public static boolean task(Object task) throws ReflectiveOperationException {
        Object descriptor = Internals.read(task, "testDescriptor");
        String id = Internals.open(descriptor.getClass().getMethod("getUniqueId")).invoke(descriptor).toString();
        boolean isEngine = id.indexOf('/') < 0;
        return !isEngine && isSkipped.test(id);
    }

    /** Takes JUnit 4's {@code Description}. */
    public static boolean leaf(Object description) {
        return isSkipped.test(description.toString());
    }
}
