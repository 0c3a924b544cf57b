package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

@ParameterizedClass
@CsvSource({"0, 0", "250, 10"})
class PlankTest {
    @Parameter(0)
    int length;
    @Parameter(1)
    int offcut;

    @Test
    void weightIsNotNegative() {
        assertTrue(new Plank(length).weight() >= 0);
    }

    @Nested
    class WhenSawn {
        @Test
        void leavesAnOffcut() {
            assertEquals(offcut, new Plank(length).offcut(60));
        }
    }
}
