package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.security.Security;
import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void providerKnowsItsKeySize() {
        Security.addProvider(new Vault(16));
        assertEquals("128", Security.getProvider("Vault").getProperty("key.bits"));
    }

    @Test
    void leaseIsOffered() {
        Defaults.offer(5);
        assertNotNull(System.getProperty("app.lease"));
    }
}
