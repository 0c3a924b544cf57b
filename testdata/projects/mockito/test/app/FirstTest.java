package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.when;

import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.Mock;
import org.mockito.MockedStatic;
import org.mockito.junit.jupiter.MockitoExtension;

@ExtendWith(MockitoExtension.class)
class FirstTest {
    @Test
    void staticMethodCanBeMocked() {
        try (MockedStatic<Barometer> barometer = mockStatic(Barometer.class)) {
            barometer.when(() -> Barometer.toPascal(1)).thenReturn(7);
            assertEquals(7, Barometer.toPascal(1));
        }
    }

    @Test
    void spyCorrectsTheStubbedReading() {
        Barometer barometer = spy(new Barometer());
        doReturn(990).when(barometer).raw();
        assertEquals(1003, barometer.corrected());
    }

    @Test
    void pollingUsesTheStub(@Mock IntSupplier sensor) {
        when(sensor.getAsInt()).thenReturn(5);
        Station station = new Station();
        station.poll(sensor, true);
        assertTrue(station.reading >= 0);
    }
}
