package app;

import java.util.Locale;

final class Translator {
    static String translate(String words) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr")); // void: survived
        String translated = words.toUpperCase();
        Locale.setDefault(before); // void: killed
        return translated; // empty: killed
    }
}
