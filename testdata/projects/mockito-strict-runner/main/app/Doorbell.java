package app;

import java.util.function.IntSupplier;

final class Doorbell {
    int volume;
    int echo;

    void press(IntSupplier dial, boolean muted) {
        if (!muted) { // negate: killed
            volume = dial.getAsInt();
        }
        echo = volume / 2; // math: survived
    }
}
