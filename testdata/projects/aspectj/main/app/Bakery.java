package app;

public class Bakery {
    public int price(int grams) {
        if (grams > 2000) { // boundary: survived; negate: killed
            return 900; // zero: killed
        }
        return grams / 4; // math: killed; zero: killed
    }
}
