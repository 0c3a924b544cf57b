package app;

import static org.junit.Assert.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntUnaryOperator;
import org.junit.Test;

public class FareTest {
    private static final class Copying extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.")) {
                return super.loadClass(name, resolve);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                for (int next = in.read(); next >= 0; next = in.read()) {
                    bytes.write(next);
                }
            } catch (IOException failure) {
                throw new ClassNotFoundException(name, failure);
            }
            return defineClass(name, bytes.toByteArray(), 0, bytes.size());
        }
    }

    @Test
    public void chargesByTheZone() throws ReflectiveOperationException {
        Object fare = new Copying().loadClass("app.Fare").getConstructor().newInstance();
        assertEquals(12, ((IntUnaryOperator) fare).applyAsInt(4));
    }
}
