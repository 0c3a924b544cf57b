package rooms;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TariffTest {
    @ParameterizedTest
    @CsvSource({"9, 11, 200", "17, 19, 250", "9, 14, 450"})
    void eveningsCostMoreAndLongSlotsLess(int from, int to, int price) {
        assertEquals(price, new Tariff(100, 150).price(new Slot(from, to)));
    }
}
