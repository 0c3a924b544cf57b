package dev.opflip.maven;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** What the user set for opflip: the few options that the plugin acts on, and the rest for the binary. */
final class UserOptions {
    private static final String PREFIX = "opflip.";

    final boolean skip;
    final boolean crossModule;
    final File executable;
    final File reportDir;
    final Fields forBinary = new Fields();

    UserOptions(Map<String, Object> parameters, MavenSession session, MojoExecution execution) {
        MavenProject project = session.getCurrentProject();
        Properties commandLine = session.getUserProperties();
        File basedir = project.getBasedir();
        Map<String, Object> all = new LinkedHashMap<>(parameters);
        for (String name : OptionsMojo.PITS_PROPERTIES) {
            if (all.get(name) == null || all.get(name).equals(Collections.emptyList())) {
                all.put(name, commandLine.getProperty(name, project.getProperties().getProperty(name)));
            }
        }
        // Maven drops a misspelt parameter. The binary refuses it.
        namesInPom(project, execution).filter(name -> !all.containsKey(name)).forEach(name -> all.put(name, ""));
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

    private static Stream<String> namesInPom(MavenProject project, MojoExecution execution) {
        Plugin plugin = project.getPlugin(execution.getPlugin().getKey());
        if (plugin == null && project.getPluginManagement() != null) {
            plugin = project.getPluginManagement().getPluginsAsMap().get(execution.getPlugin().getKey());
        }
        return plugin == null ? Stream.empty()
                : Stream.of(plugin, plugin.getExecutionsAsMap().get(execution.getExecutionId()))
                        .filter(Objects::nonNull).map(it -> (Xpp3Dom) it.getConfiguration()).filter(Objects::nonNull)
                        .flatMap(it -> Stream.of(it.getChildren())).map(Xpp3Dom::getName);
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
