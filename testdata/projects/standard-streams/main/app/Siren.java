package app;

import java.util.stream.IntStream;

final class Siren {
    int pitch;

    void wail(int level) {
        byte[] noise = new byte[4096];
        int bursts = level / 128; // math: survived
        IntStream.range(0, bursts).forEach(burst -> { // void: survived
            System.err.write(noise, 0, noise.length); // void: survived
        });
        pitch = level + 440; // math: killed
    }
}
