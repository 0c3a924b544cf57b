package app;

final class Triangles {
    static final int[] TABLE = new int[5];

    static {
        for (int n = 1; n < TABLE.length; n++) { // boundary: killed; negate: killed
            TABLE[n] = TABLE[n - 1] + n; // math: killed; math: killed
        }
    }
}
