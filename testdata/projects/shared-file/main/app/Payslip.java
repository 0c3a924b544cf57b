package app;

final class Payslip {
    int gross;
    int unchecked;

    void compute(int hours) {
        gross = hours * 20; // math: killed
        unchecked = hours + 1; // math: survived
        unchecked = hours + 2; // math: survived
        unchecked = hours + 3; // math: survived
        unchecked = hours + 4; // math: survived
        unchecked = hours + 5; // math: survived
        unchecked = hours + 6; // math: survived
    }
}
