package app;

/** Only its mutants ever use the fallback. */
final class Route {
    static int byCode(int distance) {
        return distance < 0 ? Fallback.fixed() : 1;
    }

    static int byFile(int distance) {
        return distance < 0 ? Fallback.configured() : 1;
    }
}
