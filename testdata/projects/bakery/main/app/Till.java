package app;

final class Till {
    int sum;
    int tip;

    void sell(int rolls) {
        sum = rolls * 3; // math: killed
        tip = rolls + 1; // math: survived
    }
}
