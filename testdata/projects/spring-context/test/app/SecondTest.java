package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

@SpringJUnitConfig(Wiring.class)
class SecondTest {
    @Test
    void firstAttemptIsNoRetry(@Autowired Mailer mailer) {
        assertEquals(4, mailer.attempts);
    }
}
