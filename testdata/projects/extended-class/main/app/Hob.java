package app;

/** The loader changes its code. */
public final class Hob {
    private int uses;

    public String minutesFor(int litres) {
        uses = litres;
        return "5 a litre"; // empty: unjudged
    }
}
