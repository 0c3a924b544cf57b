package app;

final class Till {
    static int change(int paid, int price) {
        return paid - price; // math: killed; zero: killed
    }
}
