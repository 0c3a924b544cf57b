package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Locale;
import org.junit.jupiter.api.Test;

class SecondTest {
    @Test
    void turkishKeepsTheDot() {
        Translator translator = new Translator();
        translator.translate("i", Locale.forLanguageTag("tr"));
        assertEquals("\u0130", translator.label.text);
    }
}
