package app;

final class Settings {
    static final int MODE = Server.mode;

    static void load() {
    }
}
