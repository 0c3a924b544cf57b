package app;

final class Survey {
    int lastPost;

    void walk(int length, int pace) {
        int stride = pace * pace; // math: survived
        for (int at = 0; at < length; at += stride) { // boundary: killed; negate: killed; math: killed
            lastPost = at;
        }
    }
}
