package app;

final class Pendulum {
    int swing = 64;
    int rest;

    void stop() {
        try {
            while (swing != 0) { // negate: killed
                damp(); // void: timed-out
            }
        } catch (Throwable anything) {
            swing = 0;
        }
        rest = swing + 2; // math: survived
    }

    private void damp() {
        swing = Math.floorDiv(swing, 2);
    }
}
