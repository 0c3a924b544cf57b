package app;

import static org.junit.Assert.assertTrue;

import java.io.File;
import org.junit.Test;

public class KeeperTest {
    private final File data = new File("data");
    private final File aside = new File("data.bak");

    @Test
    public void keepsTheData() {
        assertTrue(new File("data/conf/app.yml").isFile());
        Keeper.visit(() -> assertTrue(data.renameTo(aside)), () -> assertTrue(aside.renameTo(data)));
        Keeper.keep(false, Damage::cause);
    }
}
