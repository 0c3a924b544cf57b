package app;

final class Server {
    private static int port;

    static int start() {
        if (port != 0) { // negate: killed
            // A reused JVM gets here in the class's set-up too, which would notice.
            return port; // zero: survived
        }
        port = 8080;
        return 8080; // zero: killed
    }
}
