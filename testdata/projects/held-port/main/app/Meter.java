package app;

final class Meter {
    int bytes;
    int requests;

    void serve(int kilobytes) {
        bytes = kilobytes * 1024; // math: killed
        requests++; // math: survived
    }
}
