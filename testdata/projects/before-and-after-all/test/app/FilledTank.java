package app;

import org.junit.jupiter.api.BeforeAll;

abstract class FilledTank {
    static Tank tank;

    @BeforeAll
    static void fill() {
        tank = new Tank();
        tank.fill(2);
    }
}
