package app;

final class Beacon {
    int signal;
    int unchecked;

    void tune(int channel) {
        signal = channel + 64; // math: killed
        unchecked = channel * 2; // math: survived
        unchecked = channel * 3; // math: survived
        unchecked = channel * 4; // math: survived
        unchecked = channel * 5; // math: survived
        unchecked = channel * 6; // math: survived
        unchecked = channel * 7; // math: survived
    }
}
