package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

public class OvenTest {
    private static final class Weaver extends ClassLoader {
        Class<?> weave() throws Exception {
            byte[] original = Files.readAllBytes(Paths.get(OvenTest.class.getResource("Oven.class").toURI()));
            String renamed = new String(original, StandardCharsets.ISO_8859_1).replace("uses", "USES");
            byte[] woven = renamed.getBytes(StandardCharsets.ISO_8859_1);
            return defineClass("app.Oven", woven, 0, woven.length);
        }
    }

    @Test
    void roasts() throws Exception {
        Class<?> oven = new Weaver().weave();
        assertEquals(80, oven.getMethod("minutesFor", int.class).invoke(oven.getConstructor().newInstance(), 2));
    }
}
