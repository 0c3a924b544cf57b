package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void translates() {
        assertEquals("STOP", Translator.translate("stop"));
    }
}
