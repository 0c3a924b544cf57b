package app;

final class Reactor {
    int margin;

    void checkHeat(boolean hot) {
        try {
            if (hot) { // negate: killed
                System.exit(0); // void: no-coverage
            }
        } catch (Throwable refused) {
            margin = 0;
        }
    }

    void checkPressure(int bar) {
        margin = 200 - bar; // math: survived
        if (bar > 200) { // boundary: survived; negate: killed
            Runtime.getRuntime().halt(0); // void: no-coverage
        }
    }

    void watch(boolean leaking) {
        if (leaking) { // negate: killed
            Runtime.getRuntime().exit(0); // void: no-coverage
        }
    }
}
