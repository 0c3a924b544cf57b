package app;

import java.util.function.IntSupplier;

final class Station {
    int reading;
    int drift;

    void poll(IntSupplier sensor, boolean awake) {
        if (awake) { // negate: killed
            reading = sensor.getAsInt();
        }
        drift = reading - 3; // math: survived
    }
}
