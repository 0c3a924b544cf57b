package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void quotaIsInKilobytes() {
        Installer.installOnce(2);
        assertEquals("2048", System.getProperty("app.quota"));
    }

    @Test
    void labelsAreInCapitals() {
        assertEquals("EXIT", new Label("exit").text);
    }
}
