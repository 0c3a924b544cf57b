package check;

import static org.junit.Assert.assertEquals;

import app.Thermostat;
import org.junit.Test;

public class ThermostatTest {
    @Test
    public void isInItsModule() {
        assertEquals("app", Thermostat.class.getModule().getName());
    }

    @Test
    public void nightsAreCooler() {
        assertEquals(17, Thermostat.NIGHT);
    }

    @Test
    public void aClickIsADegree() {
        Thermostat thermostat = new Thermostat();
        thermostat.turnUp(2);
        assertEquals(23, thermostat.target);
    }
}
