package dev.opflip.maven;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** One execution of Surefire or of ScalaTest's plugin, which is set up here for a run with the recorder. */
final class TestGoal {
    private static final Pattern LATE_PROPERTY = Pattern.compile("@\\{([^}]*)}");
    private static final String UNSET_ARGUMENT = "(?<!\\S)\\$\\{[^}]*}(?!\\S)";
    /** Within quotes or not, with its options. */
    private static final String JACOCO = "(?<=\")-javaagent:[^\"=]*jacoco[^\"=/]*\\.jar=[^\"]*"
            + "|-javaagent:[^\\s=]*jacoco[^\\s=/]*\\.jar=\\S*";

    final MojoExecution execution;
    private final MavenSession session;
    private final Xpp3Dom configuration;

    TestGoal(MavenSession session, MojoExecution execution) {
        this.session = session;
        this.execution = execution;
        configuration = new Xpp3Dom(execution.getConfiguration());
    }

    static boolean isOne(MojoExecution execution) {
        return execution.getGoal().equals("test")
                && execution.getArtifactId().matches("maven-surefire-plugin|scalatest-maven-plugin");
    }

    boolean isScalaTest() {
        return execution.getArtifactId().startsWith("scalatest");
    }

    boolean isSkipped() {
        return is("skipTests", "true") || is("skip", "true") || is("skipExec", "true");
    }

    boolean is(String name, String pattern) {
        return text(name).matches("(?i)" + pattern);
    }

    /** Empty if it is not set, or if this version of the plugin lacks it. */
    String text(String name) {
        Xpp3Dom element = configuration.getChild(name);
        try {
            PluginParameterExpressionEvaluator evaluator = new PluginParameterExpressionEvaluator(session, execution);
            Object value = element == null ? null : evaluator.evaluate(element.getValue());
            if (value == null && element != null) {
                value = evaluator.evaluate(element.getAttribute("default-value"));
            }
            return value == null ? "" : value.toString().trim();
        } catch (ExpressionEvaluationException failure) {
            throw new IllegalArgumentException("Cannot evaluate " + name + " of " + execution.getArtifactId(), failure);
        }
    }

    boolean forksPerClass() {
        return forks() && (is("reuseForks", "false") || is("forkMode", "always|pertest"));
    }

    private boolean forks() {
        return !is("forkCount", "0") && !is("forkMode", "never");
    }

    /** All tests go to one JVM with this argument, and nothing that an ordinary run has left is touched. */
    void useRecorder(String argument, File folder, Properties ofProject) {
        String line = forks() ? argLine(ofProject) : mavensArguments();
        if (!forks()) {
            set("jvm", new File(System.getProperty("java.home"), "bin/java").getPath());
        }
        set("argLine", (line + " \"" + argument + "\"").replaceAll("\\$\\{surefire\\.\\w+Number}", "1")
                .replace("$", "$$"));
        set("forkCount", "1");
        set("forkMode", "once");
        set("reuseForks", "true");
        set("reportsDirectory", new File(folder, "reports").getPath());
        set("failIfNoTests", "false");
        set("failIfNoSpecifiedTests", "false");
        // Some versions would ignore a JVM that dies too.
        set("testFailureIgnore", "false");
        set("debugForkedProcess", null);
        set("printSummary", "false");
        execution.setConfiguration(configuration);
    }

    /** A placeholder stays unset when the goal that fills it, such as JaCoCo's, is skipped or comes later. */
    private String argLine(Properties ofProject) {
        StringBuffer filled = new StringBuffer();
        Matcher late = LATE_PROPERTY.matcher(text("argLine"));
        while (late.find()) {
            late.appendReplacement(filled, Matcher.quoteReplacement(ofProject.getProperty(late.group(1), "")));
        }
        // JaCoCo would add to the user's coverage data.
        return late.appendTail(filled).toString().replaceAll(UNSET_ARGUMENT, "")
                .replaceAll("-javaagent:\\S*jacoco[^\\s=/]*\\.jar(?!\\S)", "$0=append=true")
                .replaceAll(JACOCO, "$0,output=none");
    }

    /** Without a fork, the plugin ignores {@code argLine} and runs the tests in Maven's own JVM. */
    private static String mavensArguments() {
        List<String> arguments = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        arguments.removeIf(argument -> !argument.matches("--add-.*|--enable-.*|-Xss.*|-D.*"));
        arguments.replaceAll(argument -> "\"" + argument + "\"");
        return String.join(" ", arguments);
    }

    /** Null unsets it. */
    void set(String name, String value) {
        emptied(name).setValue(value);
    }

    void setList(String name, List<String> values) {
        Xpp3Dom list = emptied(name);
        for (String value : values) {
            Xpp3Dom item = new Xpp3Dom("item");
            item.setValue(value.replace("$", "$$"));
            list.addChild(item);
        }
    }

    /** A parameter that the plugin lacks stays out of the configuration. */
    private Xpp3Dom emptied(String name) {
        for (int i = configuration.getChildCount() - 1; i >= 0; i--) {
            if (configuration.getChild(i).getName().equals(name)) {
                configuration.removeChild(i);
            }
        }
        Xpp3Dom element = new Xpp3Dom(name);
        if (execution.getMojoDescriptor().getParameterMap().containsKey(name)) {
            configuration.addChild(element);
        }
        return element;
    }
}
