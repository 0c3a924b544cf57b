package java.opflip;

/** Unwinds code that must not go on. The reason is recorded elsewhere, so catching this hides nothing. */
public final class Abort extends Error {
    /** Shared and without a stack trace, so that throwing it needs no memory. */
    public static final Abort INSTANCE = new Abort();

    private static final long serialVersionUID = 1L;

    private Abort() {
        super("stopped by opflip", null, false, false);
    }
}
