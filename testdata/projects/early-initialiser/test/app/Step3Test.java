package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class Step3Test {
    @Test
    void readsTheMode() {
        Server.mode = 1;
        new Server().log(5);
        assertEquals(1, Settings.MODE);
    }
}
