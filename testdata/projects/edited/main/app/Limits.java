package app;

final class Limits {
    static boolean forCallee(int value) {
        return value < 10;
    }

    static boolean forHelper(int value) {
        return value < 10;
    }

    static boolean forBundle(int value) {
        return value < 10;
    }

    static boolean forCachedBundle(int value) {
        return value < 10;
    }

    static boolean forData(int value) {
        return value < 10;
    }

    static boolean forLibrary(int value) {
        return value < 10;
    }

    static boolean forProperty(int value) {
        return value < 10;
    }

    static boolean forPlugin(int value) {
        return value < 10;
    }

    static boolean forInitialiser(int value) {
        return value < 10;
    }

    static boolean forLazy(int value) {
        return value < 10;
    }

    static boolean forOverride(int value) {
        return value < 10;
    }

    static boolean forAnnotation(int value) {
        return value < 10;
    }

    static boolean forAbsentFile(int value) {
        return value < 10;
    }

    static boolean forListing(int value) {
        return value < 10;
    }

    static boolean forVariable(int value) {
        return value < 10;
    }

    static boolean forSurrogate(int value) {
        return value < 10;
    }

    static boolean forNewTest(int value) {
        return value < 10;
    }

    static boolean forDeletedTest(int value) {
        return value < 10;
    }
}
