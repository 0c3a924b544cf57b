package dev.opflip.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** One execution of Surefire. A setting comes from its configuration, or else from the setting's property. */
final class Surefire {
    final String id;
    final Plugin plugin;
    private final Xpp3Dom configuration;
    private final Expressions expressions;
    private final File basedir;

    private Surefire(String id, Plugin plugin, Object configuration, Expressions expressions, File basedir) {
        this.id = id;
        this.plugin = plugin;
        this.configuration = configuration == null ? new Xpp3Dom("configuration") : (Xpp3Dom) configuration;
        this.expressions = expressions;
        this.basedir = basedir;
    }

    /** Those that {@code mvn test} runs. A module without Surefire gets its defaults. */
    static List<Surefire> executionsOf(MavenProject project, Expressions expressions) {
        Plugin declared = project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
        Plugin plugin = declared == null ? new Plugin() : declared;
        File basedir = project.getBasedir();
        List<Surefire> all = new ArrayList<>();
        for (PluginExecution execution : plugin.getExecutions()) {
            String phase = execution.getPhase();
            if (execution.getGoals().contains("test") && (phase == null || phase.equals("test"))) {
                all.add(new Surefire(execution.getId(), plugin, execution.getConfiguration(), expressions, basedir));
            }
        }
        if (plugin.getExecutions().isEmpty()) {
            all.add(new Surefire("default-test", plugin, plugin.getConfiguration(), expressions, basedir));
        }
        all.removeIf(Surefire::isSkipped);
        return all;
    }

    private boolean isSkipped() {
        return isOn("skipTests", "skipTests", false) || isOn("skip", "maven.test.skip", false)
                || isOn("skipExec", "maven.test.skip.exec", false);
    }

    /** Null if unset or blank. {@code property} may be null. */
    String text(String name, String property) {
        Xpp3Dom element = configuration.getChild(name);
        String written = element == null ? null : element.getValue();
        String text = written == null && property != null ? expressions.property(property) : expressions.fill(written);
        return text == null || text.trim().isEmpty() ? null : text.trim();
    }

    boolean isOn(String name, String property, boolean byDefault) {
        String text = text(name, property);
        return text == null ? byDefault : Boolean.parseBoolean(text);
    }

    File file(String name, String property, File byDefault) {
        String path = text(name, property);
        return path == null ? byDefault : resolve(path);
    }

    File resolve(String path) {
        return basedir.toPath().resolve(path.trim()).normalize().toFile();
    }

    /** From child elements, or from one text with commas. */
    List<String> list(String name, String property) {
        List<String> items = new ArrayList<>();
        for (Xpp3Dom child : children(name)) {
            items.add(expressions.fill(child.getValue()));
        }
        String joined = items.isEmpty() ? text(name, property) : null;
        if (joined != null) {
            items.addAll(Arrays.asList(joined.split("\\s*,\\s*")));
        }
        items.removeIf(item -> item == null || item.isEmpty());
        return items;
    }

    /** From {@code <name>value</name>} or {@code <property><name/><value/></property>}. An unset value is left out. */
    Map<String, String> pairs(String name) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (Xpp3Dom child : children(name)) {
            boolean isLong = child.getChild("name") != null;
            Xpp3Dom holder = isLong ? child.getChild("value") : child;
            String value = holder == null || holder.getValue() == null ? "" : expressions.fill(holder.getValue());
            if (value != null) {
                pairs.put(isLong ? child.getChild("name").getValue() : child.getName(), value);
            }
        }
        return pairs;
    }

    private Xpp3Dom[] children(String name) {
        Xpp3Dom element = configuration.getChild(name);
        return element == null ? new Xpp3Dom[0] : element.getChildren();
    }
}
