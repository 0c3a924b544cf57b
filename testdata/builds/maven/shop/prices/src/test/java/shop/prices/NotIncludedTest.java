package shop.prices;

import static org.junit.jupiter.api.Assertions.fail;

import org.junit.jupiter.api.Test;

class NotIncludedTest {
    @Test
    void isNotRun() {
        fail();
    }
}
