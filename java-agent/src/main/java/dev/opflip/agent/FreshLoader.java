package dev.opflip.agent;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.atomic.AtomicLong;

/** Defines its own copies of the project's classes, and so has its own static state. */
final class FreshLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    /** Time spent defining classes, until the worker takes it. */
    static final AtomicLong NANOS = new AtomicLong();

    private final Reloadable reloadable;

    FreshLoader(Reloadable reloadable) {
        super(reloadable.urls(), ClassLoader.getSystemClassLoader());
        this.reloadable = reloadable;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Reloadable.Definition definition;
        try {
            definition = reloadable.find(name);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        if (definition == null) {
            return Class.forName(name, false, getParent());
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name, definition);
        }
    }

    private Class<?> define(String name, Reloadable.Definition definition) {
        int lastDot = name.lastIndexOf('.');
        if (definition.manifest != null && lastDot > 0) {
            try {
                definePackage(name.substring(0, lastDot), definition.manifest, definition.source.getLocation());
            } catch (IllegalArgumentException alreadyDefined) {
                // An earlier class of the package did it.
            }
        }
        // Set, not added to: the supertypes are defined within this call.
        long origin = System.nanoTime() - NANOS.get();
        Class<?> type = defineClass(name, definition.bytes, 0, definition.bytes.length, definition.source);
        NANOS.set(System.nanoTime() - origin);
        return type;
    }

    /** The parent finds the same files; listing them again would repeat service providers. */
    @Override
    public Enumeration<URL> findResources(String name) {
        return Collections.emptyEnumeration();
    }

    @Override
    public URL findResource(String name) {
        return null;
    }
}
