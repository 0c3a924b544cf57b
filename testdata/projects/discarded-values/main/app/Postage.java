package app;

public class Postage {
    private int limit = 5;

    public int missing(int have, int need) {
        return have >= need ? 0 : need - have; // boundary: survived; negate: killed; math: killed; zero: killed
    }

    public String size(int width, int height) {
        if (width > 10 && height > limit) { // boundary: survived; boundary: killed; negate: killed; negate: killed
            return "large"; // empty: killed
        }
        return "small"; // empty: killed
    }

    public String speed(int days, int fee) {
        if (days < 2 || fee > 9) { // boundary: killed; boundary: survived; negate: killed; negate: killed
            return "fast"; // empty: killed
        }
        return "slow"; // empty: killed
    }

    public String fit(int start, int length, int room) {
        if (start + length > room) { // math: survived; boundary: survived; negate: killed
            return "no"; // empty: no-coverage
        }
        if (room < 9 - length) { // math: killed; boundary: survived; negate: killed
            return "tight"; // empty: no-coverage
        }
        return "yes"; // empty: killed
    }
}
