package app;

final class Prices {
    static int tax;

    static int bread(int net) {
        return net + tax; // math: killed; zero: killed
    }

    static int milk(int net) {
        return net + tax; // math: killed; zero: killed
    }

    static int tea(int net) {
        return net + tax; // math: killed; zero: killed
    }

    static int rice(int net) {
        return net + tax; // math: killed; zero: killed
    }

    static int salt(int net) {
        return net + tax; // math: killed; zero: killed
    }

    static int jam(int net) {
        return net + tax; // math: killed; zero: killed
    }
}
