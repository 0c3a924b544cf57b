package dev.opflip.maven;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;

/** What the user set for opflip: the few options that the plugin acts on, and the rest for the binary. */
final class UserOptions {
    private static final String PREFIX = "opflip.";

    final boolean skip;
    final boolean crossModule;
    final File executable;
    final File reportDir;
    final Fields forBinary = new Fields();

    UserOptions(Map<String, Object> parameters, Properties commandLine, File basedir) {
        Map<String, Object> all = new LinkedHashMap<>(parameters);
        // Maven would let the POM win, and would not notice a misspelt property.
        for (String property : commandLine.stringPropertyNames()) {
            // POMs tend to keep a plugin's version under that name.
            if (property.startsWith(PREFIX) && !property.equals(PREFIX + "version")) {
                all.put(property.substring(PREFIX.length()), commandLine.getProperty(property));
            }
        }
        skip = isOn(all, "skip") || Boolean.parseBoolean(commandLine.getProperty("skipPitest"));
        crossModule = isOn(all, "crossModule");
        executable = file(all.remove("executable"), basedir);
        File pitsReportDir = file(all.remove("reportsDirectory"), basedir);
        File ownReportDir = file(all.remove("reportDir"), basedir);
        reportDir = ownReportDir == null ? pitsReportDir : ownReportDir;
        all.forEach(forBinary::option);
    }

    /** Anything but true or false stays among the options, where the binary refuses it. */
    private static boolean isOn(Map<String, Object> all, String name) {
        all.remove(name, "false");
        return all.remove(name, "true");
    }

    private static File file(Object path, File basedir) {
        return path == null ? null : basedir.toPath().resolve(path.toString()).normalize().toFile();
    }
}
