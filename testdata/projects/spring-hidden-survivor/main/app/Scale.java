package app;

class Scale {
    int balance;
    int uses;

    void reset() {
        balance = 0;
    }

    void load(int grams) {
        balance += grams; // math: killed
        uses++; // math: survived
    }

    void unload(int grams) {
        balance -= grams; // math: killed
    }
}
