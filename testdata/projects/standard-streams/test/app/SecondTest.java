package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void closedOutputRefusesText() {
        System.out.close();
        System.out.print("lost");
        assertTrue(System.out.checkError());
    }
}
