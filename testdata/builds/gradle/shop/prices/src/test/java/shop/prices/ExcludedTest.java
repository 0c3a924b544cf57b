package shop.prices;

import static org.junit.jupiter.api.Assertions.fail;

import org.junit.jupiter.api.Test;

class ExcludedTest {
    @Test
    void isInAnExcludedFile() {
        fail();
    }
}
