package dev.opflip.maven;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The arguments and system properties that Surefire gives to the JVM of the tests. */
final class TestJvm {
    private static final Pattern LATE_PROPERTY = Pattern.compile("@\\{([^}]*)}");
    private static final String UNSET_ARGUMENT = "(?<!\\S)\\$\\{[^}]*}(?!\\S)";

    private TestJvm() {
    }

    /** Without a fork, Surefire ignores {@code argLine} and runs the tests in Maven's own JVM. */
    static boolean forks(Surefire surefire) {
        return !"0".equals(surefire.text("forkCount", "forkCount"))
                && !"never".equals(surefire.text("forkMode", "forkMode"));
    }

    static boolean forksPerClass(Surefire surefire) {
        String mode = String.valueOf(surefire.text("forkMode", "forkMode"));
        return forks(surefire) && (!surefire.isOn("reuseForks", "reuseForks", true) || mode.matches("always|pertest"));
    }

    /** A placeholder stays unset when the goal that fills it, such as JaCoCo's, is skipped or comes later. */
    static String argLine(Surefire surefire, Properties ofProject) {
        String line = surefire.text("argLine", "argLine");
        if (line == null || !forks(surefire)) {
            return "";
        }
        StringBuffer filled = new StringBuffer();
        Matcher late = LATE_PROPERTY.matcher(line);
        while (late.find()) {
            late.appendReplacement(filled, Matcher.quoteReplacement(ofProject.getProperty(late.group(1), "")));
        }
        return inFirstFork(late.appendTail(filled).toString()).replaceAll(UNSET_ARGUMENT, "");
    }

    static String inFirstFork(String text) {
        return text.replace("${surefire.forkNumber}", "1").replace("${surefire.threadNumber}", "1");
    }

    static List<String> arguments(Surefire surefire) {
        List<String> arguments = new ArrayList<>();
        if (!forks(surefire)) {
            arguments.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
            arguments.removeIf(argument -> !argument.matches("--add-.*|--enable-.*|-Xss.*|-D.*"));
        }
        if (!surefire.isOn("enableAssertions", "enableAssertions", true)) {
            arguments.add("-da");
        }
        return arguments;
    }

    /** In Surefire's order, in which the later win. JUnit reads its parameters from system properties too. */
    static Map<String, String> systemProperties(Surefire surefire, Properties commandLine) throws IOException {
        Properties all = new Properties();
        all.putAll(surefire.pairs("systemProperties"));
        File file = surefire.file("systemPropertiesFile", "surefire.systemPropertiesFile", null);
        if (file != null && file.isFile()) {
            try (InputStream in = Files.newInputStream(file.toPath())) {
                all.load(in);
            }
        }
        all.putAll(surefire.pairs("systemPropertyVariables"));
        if (surefire.isOn("promoteUserPropertiesToSystemProperties", null, true)) {
            all.putAll(commandLine);
        }
        all.load(new StringReader(surefire.pairs("properties").getOrDefault("configurationParameters", "")));
        Map<String, String> properties = new LinkedHashMap<>();
        all.forEach((name, value) -> properties.put(name.toString(), inFirstFork(value.toString())));
        properties.keySet().removeIf(name -> name.startsWith("opflip."));
        return properties;
    }
}
