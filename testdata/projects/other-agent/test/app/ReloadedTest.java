package app;

import static org.junit.Assert.assertEquals;

import java.lang.management.ManagementFactory;
import org.junit.BeforeClass;
import org.junit.Test;

public class ReloadedTest {
    @BeforeClass
    public static void reload() throws Exception {
        if (Reloader.instrumentation == null) {
            String process = ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
            Class<?> type = Class.forName("com.sun.tools.attach.VirtualMachine");
            Object jvm = type.getMethod("attach", String.class).invoke(null, process);
            type.getMethod("loadAgent", String.class).invoke(jvm, "agent.jar");
            type.getMethod("detach").invoke(jvm);
        }
        Reloader.redefine();
    }

    @Test
    public void worksAsBefore() {
        Redefined.unchecked();
        Retransformed.unchecked();
        assertEquals(15, Redefined.size() + Retransformed.size() + Patched.size());
        assertEquals("ready", Patched.label());
    }
}
