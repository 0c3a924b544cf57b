package java.opflip;

import java.lang.ref.Reference;

/** Reads a {@link ThreadLocal} without giving it its initial value. */
final class ThreadLocals {
    private ThreadLocals() {
    }

    /** The current thread's value in an array, or null if it has none. It throws if another thread has one. */
    static Object[] valueOf(Object local) throws ReflectiveOperationException {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount()];
        for (int i = root.enumerate(threads) - 1; i >= 0; i--) {
            if (threads[i] != Thread.currentThread() && valueIn(threads[i], local) != null) {
                throw new IllegalStateException("cannot be compared");
            }
        }
        return valueIn(Thread.currentThread(), local);
    }

    private static Object[] valueIn(Thread thread, Object local) throws ReflectiveOperationException {
        Object map = Internals.field(Thread.class, "threadLocals").get(thread);
        for (Object entry : map == null ? new Object[0] : (Object[]) Internals.read(map, "table")) {
            if (entry != null && ((Reference<?>) entry).get() == local) {
                return new Object[] {Internals.read(entry, "value")};
            }
        }
        return null;
    }
}
