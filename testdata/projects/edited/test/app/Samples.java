package app;

final class Samples {
    static int value() {
        return 5;
    }

    static boolean exists(String className) {
        try {
            return Class.forName(className) != null;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
