package dev.opflip.recorder;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** How this JVM was started, and what the build's runner has done to it since. */
final class JvmFacts {
    private final Map<Object, Object> atStart = new HashMap<>(System.getProperties());
    private Map<Object, Object> beforeTests;

    /** As the first framework loads: the runner has set its properties by then, and the user's code has not. */
    synchronized void notePropertiesOnce() {
        if (beforeTests == null) {
            beforeTests = new HashMap<>(System.getProperties());
        }
    }

    void describe(BiConsumer<String, Object> out) throws IOException {
        out.accept("java-home", atStart.get("java.home"));
        out.accept("started", ManagementFactory.getRuntimeMXBean().getStartTime());
        out.accept("directory", atStart.get("user.dir"));
        List<String> given = ManagementFactory.getRuntimeMXBean().getInputArguments();
        given.forEach(it -> out.accept("argument", it));
        openings().stream().filter(it -> !given.contains(it)).forEach(it -> out.accept("argument", it));
        System.getenv().forEach((name, value) -> out.accept("variable", name + "=" + value));
        beforeTests.forEach((name, value) -> {
            if (!value.equals(atStart.get(name))) {
                out.accept("property", name + "=" + value);
            }
        });
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        describeOwnLoaders(loader, out);
        out.accept("class-path", System.getProperty("java.class.path"));
        // Runners add jars, such as an engine, that the property does not show.
        for (URL manifest : Collections.list(loader.getResources("META-INF/MANIFEST.MF"))) {
            out.accept("manifest", manifest);
        }
    }

    /** Tests come to rely on what an agent has opened, and workers lack some agents, such as JaCoCo's. */
    private List<String> openings() {
        List<String> arguments = new ArrayList<>();
        // Up to Java 15, nearly everything is open.
        if (Double.parseDouble(atStart.get("java.specification.version").toString()) >= 16) {
            Object base = FrameworkHooks.call(Object.class, "getModule");
            Object unnamed = FrameworkHooks.call(ClassLoader.getSystemClassLoader(), "getUnnamedModule");
            for (Object name : new TreeSet<>((Set<?>) FrameworkHooks.call(base, "getPackages"))) {
                if ((Boolean) FrameworkHooks.call(base, "isOpen", name, unnamed)) {
                    arguments.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
                }
            }
        }
        return arguments;
    }

    /** Those of a runner that does not use the JVM's class path, the outermost first. */
    private static void describeOwnLoaders(ClassLoader loader, BiConsumer<String, Object> out) {
        if (loader == null || loader == ClassLoader.getSystemClassLoader()
                || loader == ClassLoader.getSystemClassLoader().getParent()) {
            return;
        }
        describeOwnLoaders(loader.getParent(), out);
        if (loader instanceof URLClassLoader) {
            for (URL url : ((URLClassLoader) loader).getURLs()) {
                out.accept("url", url);
            }
        } else if (loader.getClass().getName().startsWith("org.apache.tools.ant.")) {
            out.accept("class-path", FrameworkHooks.call(loader, "getClasspath"));
        }
    }
}
