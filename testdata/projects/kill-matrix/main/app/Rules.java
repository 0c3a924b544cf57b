package app;

final class Rules {
    static boolean isOldEnough(int age) {
        return age > 14;
    }

    static boolean isTallEnough(int length) {
        return length >= 120;
    }

    static int add(int a, int b) {
        return a + b;
    }

    static int next(int n) {
        return n + 1;
    }

    static String greet(String name) {
        return name.trim();
    }
}
