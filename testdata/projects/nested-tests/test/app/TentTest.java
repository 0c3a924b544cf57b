package app;

import org.junit.jupiter.api.BeforeEach;

class TentTest extends Camping {
    @BeforeEach
    void pitch() {
        tent.pitch(4);
    }
}
