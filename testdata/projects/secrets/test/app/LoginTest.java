package app;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class LoginTest {
    @Parameterized.Parameter
    public String secret;

    @Parameterized.Parameters(name = "{0}")
    public static Object[] secrets() {
        return new Object[] {
            System.getenv("API_TOKEN"), System.getProperty("in.file"), System.getProperty("in.variable"),
        };
    }

    @Test
    public void dropsTheChecksum() {
        System.out.println("trying " + secret + ", which as a variable is " + System.getenv(secret));
        boolean isBroken = secret.equals(System.getProperty("broken"));
        String given = isBroken ? secret.substring(0, 9) + "?" + secret.substring(10) : secret;
        assertEquals(secret, Login.header(given + "00"));
    }
}
