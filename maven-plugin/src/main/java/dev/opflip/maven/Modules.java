package dev.opflip.maven;

import dev.opflip.plugin.Fields;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Describes a module to the binary. */
final class Modules {
    private Modules() {
    }

    static Map<String, Object> describe(MavenProject project, UserOptions options, File reportDir, List<?> suites) {
        List<Object> sources = new ArrayList<>(project.getCompileSourceRoots());
        // Kotlin's and Scala's plugins can be given these folders without Maven's knowledge.
        sources.add(new File(project.getBasedir(), "src/main/kotlin"));
        sources.add(new File(project.getBasedir(), "src/main/scala"));
        // A parent's output folder may be left over from a time when it had code.
        boolean hasCode = !project.getPackaging().equals("pom");
        return new Fields()
                .text("name", project.getArtifactId())
                .text("directory", project.getBasedir())
                .text("reportDir", reportDir)
                .put("options", options.forBinary.toMap())
                .list("classes", Collections.singleton(hasCode ? project.getBuild().getOutputDirectory() : null))
                .list("jars", Collections.singleton(project.getArtifact().getFile()))
                .list("sources", sources)
                .put("encoding", encoding(project))
                .put("suites", suites)
                .toMap();
    }

    private static String encoding(MavenProject project) {
        Xpp3Dom compiler = project.getGoalConfiguration("org.apache.maven.plugins", "maven-compiler-plugin",
                "default-compile", "compile");
        Xpp3Dom own = compiler == null ? null : compiler.getChild("encoding");
        return own == null ? project.getProperties().getProperty("project.build.sourceEncoding") : own.getValue();
    }
}
