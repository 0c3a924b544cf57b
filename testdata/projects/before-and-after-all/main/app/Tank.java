package app;

final class Tank {
    int litres;
    int reserve;
    int drawn;

    void fill(int barrels) {
        litres = barrels * 159; // math: killed
        reserve = barrels + 10; // math: survived
    }

    void draw(int amount) {
        drawn += amount; // math: killed
    }

    void seal() {
        reserve = litres % 100; // math: killed
    }
}
