package app;

final class Harvest {
    final int kilos;
    final int pickers;

    Harvest(int trees) {
        kilos = trees * 35; // math: killed
        pickers = trees / 7; // math: survived
    }
}
