package app;

final class Store {
    private static Store instance;
    private int total = 6;

    static Store get() {
        if (instance == null) { // negate: killed
            instance = new Store();
        }
        return instance; // null: killed
    }

    void refresh(int part) {
        // The survivor hides the other mutant.
        update(part + 2); // math: killed; void: survived
    }

    private void update(int value) {
        total = value;
    }

    int total() {
        return total; // zero: killed
    }
}
