package app;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

final class Postage {
    private static final Map<Integer, Integer> QUOTES = new ConcurrentHashMap<>();
    static int lastMilligrams;

    static int cents(int grams) {
        return QUOTES.computeIfAbsent(grams, Postage::quote); // zero: killed
    }

    private static int quote(int grams) {
        lastMilligrams = grams * 1000; // math: survived
        return grams / 4; // math: killed; zero: killed
    }
}
