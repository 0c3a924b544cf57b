package app;

final class Turnstile {
    final int fare;
    int credit;
    int coinGrams;

    Turnstile(int zones) {
        fare = zones * 90; // math: killed
    }

    void pay(int coins) {
        credit = coins * 50; // math: killed
        coinGrams = coins * 8; // math: survived
    }
}
