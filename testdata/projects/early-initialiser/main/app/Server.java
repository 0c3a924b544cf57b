package app;

final class Server {
    static int mode;
    int logged;

    void prepare(boolean isDefault) {
        if (isDefault) { // negate: survived
            mode = 1;
        }
    }

    void start(boolean isEager) {
        if (isEager) { // negate: killed
            Settings.load(); // void: no-coverage
        }
    }

    void log(int size) {
        logged = size * 2; // math: survived
        logged = logged + 3; // math: survived
    }
}
