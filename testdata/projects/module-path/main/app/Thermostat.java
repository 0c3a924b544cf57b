package app;

public final class Thermostat {
    private static int comfort = 21;
    public static final int NIGHT = comfort - 4; // math: killed

    public int target;
    int boost;

    public void turnUp(int clicks) {
        target = comfort + clicks; // math: killed
        boost = clicks * 5; // math: survived
    }
}
