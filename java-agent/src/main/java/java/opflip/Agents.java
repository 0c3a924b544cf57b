package java.opflip;

/** Called from the JDK with what an agent's transformers have made of a class, since that may lack opflip's form. */
public final class Agents {
    /** Has the last word. */
    public interface Listener {
        byte[] transformed(String name, byte[] before, byte[] after, boolean isLoading);
    }

    private static volatile Listener listener;

    private Agents() {
    }

    public static void reportTo(Listener newListener) {
        listener = newListener;
    }

    /** Transformers that cannot retransform come before opflip's, which therefore sees their work. */
    public static byte[] transformed(byte[] after, String name, Class<?> redefined, byte[] before,
            boolean canRetransform) {
        return after == null || !canRetransform ? after : listener.transformed(name, before, after, redefined == null);
    }
}
