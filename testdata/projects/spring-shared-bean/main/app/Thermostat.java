package app;

class Thermostat {
    int night;
    int peak;
    boolean set;

    void setDay(int degrees) {
        night = degrees - 4; // math: killed
        peak = degrees + 2; // math: survived
        set = true;
    }
}
