package app;

import io.kotest.core.spec.style.FunSpec;
import kotlin.Unit;

public class OvenTest extends FunSpec {
    public OvenTest() {
        super(spec -> {
            spec.test("is quick when empty", (scope, continuation) -> expect(0, 0));
            spec.test("roasts two kilos", (scope, continuation) -> expect(2, 80));
            return Unit.INSTANCE;
        });
    }

    private static Unit expect(int kilos, int minutes) {
        if (new Oven().minutesFor(kilos) != minutes) {
            throw new AssertionError("wrong time for " + kilos);
        }
        return Unit.INSTANCE;
    }
}
