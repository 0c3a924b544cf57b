package app;

import java.io.IOException;
import java.io.InputStream;

final class Inbox {
    int waiting;
    int polls;

    void poll(InputStream server) throws IOException {
        waiting = server.read() + 1; // math: killed
        polls++; // math: survived
    }
}
