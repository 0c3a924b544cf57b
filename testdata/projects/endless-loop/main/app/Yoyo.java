package app;

final class Yoyo {
    long height = 81;
    boolean caught;
    int spin;

    void settle() {
        while (height != 1) { // negate: killed
            sink(); // void: timed-out
        }
        spin = (int) height + 5; // math: survived
    }

    void reach() {
        grab(); // void: timed-out
    }

    private void sink() {
        height = Math.floorDiv(height, 3);
    }

    private void grab() {
        caught = true;
    }
}
