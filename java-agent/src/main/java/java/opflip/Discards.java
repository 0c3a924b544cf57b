package java.opflip;

import dev.opflip.runtime.Protocol;
import java.lang.ref.WeakReference;
import java.util.function.Predicate;

/**
 * Lets a caller tell the method that it is about to call that the result will be thrown away.
 * {@code src/jvm/instrument/discards.rs} numbers the methods, and says why this is sound.
 */
public final class Discards {
    /** By method. If threads overwrite each other, a result merely counts as used. */
    private static final Thread[] ANNOUNCED = new Thread[Probes.mutantCount];
    private static volatile Trust trust;

    private Discards() {
    }

    /** {@code isTrusted} says whether a call on an object of a class can run only the code that opflip read. */
    public static void trust(Predicate<Class<?>> isTrusted) {
        trust = new Trust(isTrusted);
    }

    /** {@code ceiling} says what becomes of the result, as in {@link Infection}. */
    public static void announce(Object receiver, int ceiling, int method) {
        Trust current = trust;
        if (ceiling == Protocol.DISCARDED && receiver != null && current != null
                && current.covers(receiver.getClass())) {
            ANNOUNCED[method] = Thread.currentThread();
        }
    }

    /** Called on entry. Returns the ceiling for this call's result. */
    public static int take(int method) {
        if (ANNOUNCED[method] != Thread.currentThread()) {
            return Protocol.INFECTED;
        }
        ANNOUNCED[method] = null;
        return Protocol.DISCARDED;
    }

    private static final class Trust extends ClassValue<Boolean> {
        private final Predicate<Class<?>> isTrusted;
        /** Weak, since a test may wait for a class loader to be collected. */
        private WeakReference<Class<?>> last = new WeakReference<>(null);

        Trust(Predicate<Class<?>> isTrusted) {
            this.isTrusted = isTrusted;
        }

        boolean covers(Class<?> type) {
            return last.get() == type || lookUp(type);
        }

        private boolean lookUp(Class<?> type) {
            boolean trusted = get(type);
            if (trusted) {
                last = new WeakReference<>(type);
            }
            return trusted;
        }

        @Override
        protected Boolean computeValue(Class<?> type) {
            return isTrusted.test(type);
        }
    }
}
