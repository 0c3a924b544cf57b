package app;

final class Till {
    int change;
    int tip;

    void settle(int paid, int price) {
        change = paid - price; // math: killed
        tip = price / 10; // math: survived
    }
}
