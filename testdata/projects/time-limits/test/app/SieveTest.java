package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SieveTest {
    /** Under probes it never gets to its last line. */
    @Test
    void isCutShort() {
        assertTimeoutPreemptively(Duration.ofMillis(Pace.LIMIT), () -> {
            Pace.work(200_000);
            Pace.missLimitAbove(0);
        });
        assertEquals(7, Sieve.rest());
    }

    /** One mutant really misses the limit. */
    @Test
    @Timeout(value = Pace.LIMIT, unit = TimeUnit.MILLISECONDS)
    void isQuick() throws Exception {
        Pace.work(200_000);
        Pace.missLimitAbove(0);
        Thread.sleep(Sieve.pauseMillis(2000));
    }
}
