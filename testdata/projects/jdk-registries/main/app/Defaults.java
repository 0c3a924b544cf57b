package app;

final class Defaults {
    static void offer(int minutes) {
        System.getProperties().putIfAbsent("app.lease", String.valueOf(minutes * 60)); // math: killed
    }
}
