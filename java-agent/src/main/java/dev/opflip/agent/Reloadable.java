package dev.opflip.agent;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Manifest;

/** The class-path entries that a {@link FreshLoader} loads again. Each class is read from disk once. */
final class Reloadable {
    static final class Definition {
        byte[] bytes;
        CodeSource source;
        Manifest manifest;
    }

    private static final Definition ABSENT = new Definition();

    private final URL[] urls;
    private final URLClassLoader[] finders;
    private final Map<String, Definition> definitions = new ConcurrentHashMap<>();

    Reloadable(List<String> entries) throws IOException {
        urls = new URL[entries.size()];
        finders = new URLClassLoader[urls.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = new File(entries.get(i)).getCanonicalFile().toURI().toURL();
            finders[i] = new URLClassLoader(new URL[] {urls[i]}, null);
        }
    }

    URL[] urls() {
        return urls;
    }

    /** Null if the class is shared with the system loader. */
    Definition find(String className) throws IOException {
        Definition definition = className.startsWith("java.") ? ABSENT : definitions.get(className);
        if (definition == null) {
            definition = read(className.replace('.', '/').concat(".class"));
            definitions.put(className, definition);
        }
        return definition == ABSENT ? null : definition;
    }

    private Definition read(String resource) throws IOException {
        for (int i = 0; i < finders.length; i++) {
            URL found = finders[i].findResource(resource);
            if (found != null) {
                URLConnection connection = found.openConnection();
                Definition definition = new Definition();
                definition.source = new CodeSource(urls[i], (CodeSigner[]) null);
                if (connection instanceof JarURLConnection) {
                    definition.manifest = ((JarURLConnection) connection).getManifest();
                }
                try (DataInputStream in = new DataInputStream(connection.getInputStream())) {
                    definition.bytes = new byte[connection.getContentLength()];
                    in.readFully(definition.bytes);
                }
                return definition;
            }
        }
        return ABSENT;
    }
}
