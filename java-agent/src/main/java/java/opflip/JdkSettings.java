package java.opflip;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.Objects;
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

    /** Whether the settings that stateless code uses are those of start-up. */
    public boolean hasUsualDefaults() {
        return zone.getID().equals(TimeZone.getDefault().getID()) && locale.equals(Locale.getDefault())
                && displayLocale.equals(Locale.getDefault(Locale.Category.DISPLAY))
                && formatLocale.equals(Locale.getDefault(Locale.Category.FORMAT))
                && out == System.out && err == System.err && !Thread.currentThread().isInterrupted();
    }

    /** A number that changes with any setting. Values may be secrets, so none is sent. */
    public long hash() {
        return Objects.hash(System.getProperties().clone(), TimeZone.getDefault().getID(), Locale.getDefault(),
                Locale.getDefault(Locale.Category.DISPLAY), Locale.getDefault(Locale.Category.FORMAT),
                in == System.in, out == System.out, err == System.err,
                handler == Thread.getDefaultUncaughtExceptionHandler());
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
}
