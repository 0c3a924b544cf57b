package app;

final class Engine {
    int idle;
    int choke;

    void start(int cylinders) {
        idle = cylinders * 200; // math: killed
        choke = cylinders + 1; // math: undetected
    }
}
