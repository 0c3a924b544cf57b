package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

@SpringJUnitConfig(Scale.class)
class SecondTest {
    @Autowired
    Scale scale;

    @Test
    void isEmpty() {
        assertEquals(0, scale.balance);
    }
}
