package app;

import java.util.Locale;

final class Translator {
    Label label;

    void translate(String words, Locale language) {
        Locale before = Locale.getDefault();
        Locale.setDefault(language); // void: killed
        label = new Label(words);
        Locale.setDefault(before); // void: survived
    }
}
