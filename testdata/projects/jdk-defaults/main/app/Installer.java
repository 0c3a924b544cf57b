package app;

final class Installer {
    static void installOnce(int megabytes) {
        if (System.getProperty("app.quota") == null) { // negate: killed
            System.setProperty("app.quota", String.valueOf(megabytes * 1024)); // math: killed
        }
    }
}
