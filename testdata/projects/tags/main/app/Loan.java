package app;

final class Loan {
    int interest;
    int fee;

    void take(int amount) {
        interest = amount / 20; // math: killed
        fee = amount / 100; // math: survived
    }

    void waiveFee() {
        fee -= 5; // math: no-coverage
    }
}
