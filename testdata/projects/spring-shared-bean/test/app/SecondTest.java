package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

@SpringJUnitConfig(Thermostat.class)
class SecondTest {
    @Autowired
    Thermostat thermostat;

    @Test
    void runs() throws Exception {
        assertEquals(16, thermostat.night);
    }
}
