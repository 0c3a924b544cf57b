package app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.ProtectionDomain;

public final class Reloader implements ClassFileTransformer {
    static Instrumentation instrumentation;

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
        given.addTransformer(new Reloader(), true);
    }

    public static void agentmain(String options, Instrumentation given) throws Exception {
        premain(options, given);
        given.retransformClasses(Retransformed.class, Patched.class);
    }

    static void redefine() throws Exception {
        instrumentation.redefineClasses(new ClassDefinition(Redefined.class, read("app/Redefined")));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
        if ("app/Patched".equals(name)) {
            String file = new String(read(name), StandardCharsets.ISO_8859_1);
            return file.replace("draft", "ready").getBytes(StandardCharsets.ISO_8859_1);
        }
        return "app/Retransformed".equals(name) ? read(name) : null;
    }

    private static byte[] read(String name) {
        try {
            return Files.readAllBytes(Paths.get("classes", name + ".class"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
