package dev.opflip.runtime;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/** The JVM-wide settings that tests commonly change, as they were at start-up. */
public final class JdkSettings {
    // First, since asking for the zone sets a property.
    private final TimeZone zone = TimeZone.getDefault();
    private final Locale locale = Locale.getDefault();
    private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
    private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
    private final InputStream in = System.in;
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
    private final Field providersField;
    private final Object providers;
    private final Properties liveProperties = System.getProperties();
    private final Properties properties = (Properties) liveProperties.clone();

    public JdkSettings() throws ReflectiveOperationException {
        // Security.getProviders would load every provider.
        providersField = Internals.field(Class.forName("sun.security.jca.Providers"), "providerList");
        providers = providersField.get(null);
    }

    /** A hash for each setting that differs from start-up, sorted. Values may be secrets, so none is sent. */
    public long[] changes() throws IllegalAccessException {
        Changes changes = new Changes();
        Properties now = System.getProperties();
        if (!properties.equals(now)) {
            for (Map.Entry<Object, Object> entry : ((Properties) now.clone()).entrySet()) {
                changes.compare(entry.getKey(), properties.get(entry.getKey()), entry.getValue());
            }
            for (Object key : properties.keySet()) {
                changes.compare(key, true, now.containsKey(key));
            }
        }
        changes.compare("zone", zone.getID(), TimeZone.getDefault().getID());
        changes.compare("locale", locale, Locale.getDefault());
        changes.compare("display", displayLocale, Locale.getDefault(Locale.Category.DISPLAY));
        changes.compare("format", formatLocale, Locale.getDefault(Locale.Category.FORMAT));
        changes.compare("in", true, in == System.in);
        changes.compare("out", true, out == System.out);
        changes.compare("err", true, err == System.err);
        changes.compare("handler", true, handler == Thread.getDefaultUncaughtExceptionHandler());
        changes.compare("interrupted", false, Thread.currentThread().isInterrupted());
        Object providersNow = providersField.get(null);
        if (providersNow != providers) {
            changes.compare("providers", providers.toString(), providersNow.toString());
        }
        Arrays.sort(changes.hashes);
        return changes.hashes;
    }

    public void restore() throws IllegalAccessException {
        Thread.interrupted();
        System.setProperties(liveProperties);
        liveProperties.keySet().retainAll(properties.keySet());
        liveProperties.putAll(properties);
        TimeZone.setDefault(zone);
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
        Locale.setDefault(Locale.Category.FORMAT, formatLocale);
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
        Thread.setDefaultUncaughtExceptionHandler(handler);
        providersField.set(null, providers);
    }

    private static final class Changes {
        private long[] hashes = new long[0];

        void compare(Object name, Object before, Object now) {
            if (!now.equals(before)) {
                hashes = Arrays.copyOf(hashes, hashes.length + 1);
                hashes[hashes.length - 1] = Fingerprinter.ofText(name + "=" + now);
            }
        }
    }
}
