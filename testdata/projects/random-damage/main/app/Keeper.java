package app;

import java.util.function.IntConsumer;

final class Keeper {
    private Keeper() {
    }

    static void keep(boolean harms, IntConsumer harm) {
        if (harms) {
            harm.accept(0);
        }
        if (harms) {
            harm.accept(1);
        }
        if (harms) {
            harm.accept(2);
        }
        if (harms) {
            harm.accept(3);
        }
    }

    static void visit(Runnable leave, Runnable comeBack) {
        leave.run();
        comeBack.run();
    }
}
