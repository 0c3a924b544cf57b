package app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.mockito.Mockito.when;

import java.util.function.IntSupplier;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.mockito.Mock;
import org.mockito.junit.MockitoJUnitRunner;

@RunWith(MockitoJUnitRunner.Strict.class)
public class DoorbellTest {
    @Mock
    IntSupplier dial;

    @Test
    public void isNeverDeafening() {
        when(dial.getAsInt()).thenReturn(6);
        Doorbell bell = new Doorbell();
        bell.press(dial, false);
        assertTrue(bell.volume <= 10);
    }

    @Test
    public void startsSilent() {
        assertEquals(0, new Doorbell().volume);
    }
}
