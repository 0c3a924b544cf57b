package app;

final class Till {
    static int change(int paid, int cost) {
        return paid - cost;
    }

    static int total(int count, int price) {
        return count * price;
    }
}
