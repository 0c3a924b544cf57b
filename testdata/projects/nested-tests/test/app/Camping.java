package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

abstract class Camping {
    final Tent tent = new Tent();

    @Nested
    class InWind {
        @BeforeEach
        void stormProof() {
            tent.stormProof();
        }

        @Test
        void isPegged() {
            assertNotEquals(0, tent.pegs);
        }

        @Nested
        class AtNight {
            @Test
            void isPegged() {
                assertEquals(14, tent.pegs);
            }
        }
    }
}
