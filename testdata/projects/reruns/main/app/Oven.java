package app;

public final class Oven {
    private int uses;

    public int minutesFor(int kilos) {
        uses++; // math: survived
        return kilos * 40; // math: killed; zero: killed
    }
}
