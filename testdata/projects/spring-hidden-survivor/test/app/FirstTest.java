package app;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

@SpringJUnitConfig(Scale.class)
class FirstTest {
    @Autowired
    Scale scale;

    @Test
    void weighs() {
        assertDoesNotThrow(() -> {
            scale.reset();
            scale.load(5);
            scale.unload(5);
        });
    }
}
