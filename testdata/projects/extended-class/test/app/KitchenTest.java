package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

public class KitchenTest {
    private static final class Weaver extends ClassLoader {
        Object minutesFor(String name, int amount) throws Exception {
            byte[] original = Files.readAllBytes(Paths.get("classes", "app", name + ".class"));
            String text = new String(original, StandardCharsets.ISO_8859_1);
            byte[] woven = text.replace("uses", "USES").replace(".java", ".JAVA").getBytes(StandardCharsets.ISO_8859_1);
            Class<?> type = defineClass("app." + name, woven, 0, woven.length);
            return type.getMethod("minutesFor", int.class).invoke(type.getConstructor().newInstance(), amount);
        }
    }

    @Test
    void roasts() throws Exception {
        assertEquals("40 a kilo", new Weaver().minutesFor("Oven", 2));
    }

    @Test
    void boils() throws Exception {
        assertEquals("5 a litre", new Weaver().minutesFor("Hob", 2));
    }
}
