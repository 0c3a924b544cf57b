package app;

final class Limits {
    static boolean byCallee(int n) {
        return n >= 10;
    }

    static boolean byInitialiser(int n) {
        return n >= 10;
    }

    static boolean byTest(int n) {
        return n >= 10;
    }

    static boolean byFile(int n) {
        return n >= 10;
    }

    static boolean byListing(int n) {
        return n >= 10;
    }

    static boolean byLook(int n) {
        return n >= 10;
    }

    static boolean byMode(int n) {
        return n >= 10;
    }

    static boolean byResource(int n) {
        return n >= 10;
    }

    static boolean byVariable(int n) {
        return n >= 10;
    }

    static boolean byCopy(int n) {
        return n >= 10;
    }

    static boolean byProperty(int n) {
        return n >= 10;
    }

    static boolean byLibrary(int n) {
        return n >= 10;
    }

    static boolean byField(int n) {
        return n >= 10;
    }

    static boolean byProcess(int n) {
        return n >= 10;
    }
}
