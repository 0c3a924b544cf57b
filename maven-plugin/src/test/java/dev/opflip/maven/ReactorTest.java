package dev.opflip.maven;

import static dev.opflip.plugin.Fixture.assertSays;
import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ReactorTest {
    private static final String PARENT = "<packaging>pom</packaging>";

    private FakeBuild build;

    @BeforeEach
    void startBuild(@TempDir Path folder) {
        build = new FakeBuild(folder);
    }

    /** For each request: its module, the other one that it is given, and the reports that it joins. */
    private String turn(MavenProject project) throws Exception {
        List<String> requests = new ArrayList<>();
        for (JsonObject request : build.run(project)) {
            requests.add(request.getAsJsonObject("module").get("name")
                    + (request.has("others") ? " with " + nameOfOther(request) : "")
                    + (request.has("parts") ? " joins " + reportDirs(request) : ""));
        }
        return build.brief(String.join("; ", requests));
    }

    private static String reportDirs(JsonObject request) {
        return request.getAsJsonArray("parts").asList().stream()
                .map(part -> part.getAsJsonObject().get("reportDir").toString())
                .collect(Collectors.joining(",", "[", "]"));
    }

    private static Object nameOfOther(JsonObject request) {
        return request.getAsJsonArray("others").get(0).getAsJsonObject().get("name");
    }

    @Test
    void theLastModuleToFinishReportsOnTheWholeBuild() throws Exception {
        MavenProject root = build.module("root", PARENT);
        MavenProject first = build.module("a", "");
        MavenProject second = build.module("b", "");
        assertSays(build.brief(build.run(root)), "root:root,maven:", "alone:false", "classes:[]", "suites:[]");
        assertEquals("b", turn(second));
        assertEquals("a; root joins [a/target/opflip-reports,b/target/opflip-reports]", turn(first));
    }

    @Test
    void crossModuleWaitsForEveryModuleAndOneFolderIsShared() throws Exception {
        MavenProject root = build.module("root", PARENT);
        MavenProject only = build.module("a", "");
        build.define("opflip.crossModule", "true").define("opflip.reportDir", build.root + "/all");
        assertEquals("", turn(root));
        assertEquals("root with a; a with root; root joins [all/a]", turn(only));
    }

    @Test
    void aGoalBoundInSomeModulesDoesNotWaitForTheOthers() throws Exception {
        String bound = "<build><plugins><plugin><artifactId>opflip</artifactId><executions><execution/></executions>"
                + "</plugin></plugins></build>";
        build.source = MojoExecution.Source.LIFECYCLE;
        build.module("root", PARENT);
        MavenProject first = build.module("a", bound);
        MavenProject second = build.module("b", bound);
        for (String phase : asList("none", "never", "")) {
            build.module("c" + phase,
                    bound.replace("<execution/>", "<execution><phase>" + phase + "</phase></execution>"));
        }
        assertEquals("a", turn(first));
        assertEquals("b; root joins [a/target/opflip-reports,b/target/opflip-reports]", turn(second));
    }

    @Test
    void aManagedPluginWithoutAVersionIsNotLookedUp() throws Exception {
        MavenProject only = build.module("a", "<build><pluginManagement><plugins><plugin><artifactId>unused"
                + "</artifactId></plugin></plugins></pluginManagement></build>");
        assertEquals("a", turn(only));
        assertEquals(1, only.getPluginManagement().getPlugins().size());
    }

    @Test
    void aSkippedBuildStartsNothing() throws Exception {
        MavenProject root = build.module("root", PARENT);
        MavenProject only = build.module("a", "");
        build.define("skipTests", "true");
        assertEquals("", turn(root));
        build.define("opflip.skip", "true");
        assertEquals("", turn(only));
        assertEquals(asList("Passing over root: its tests are skipped", "Passing over a: opflip is skipped"),
                build.log);
    }

    @Test
    void theCommandLineWinsAndThePluginsOwnOptionsStayBehind() throws Exception {
        build.session.setCurrentProject(build.module("m", ""));
        Map<String, Object> pom = new TreeMap<>();
        pom.put("threads", "1");
        pom.put("crossModule", "false");
        pom.put("executable", "bin/opflip");
        pom.put("reportsDirectory", "pit");
        build.define("opflip.threads", "4").define("opflip.version", "1").define("x", "y").define("skipPitest", "true");
        UserOptions options = new UserOptions(pom, build.session, new MojoExecution(new Plugin(), "mutate", "id"));
        assertEquals("{threads=[4]} true false m/bin/opflip m/pit", build.brief(options.forBinary.toMap() + " "
                + options.skip + " " + options.crossModule + " " + options.executable + " " + options.reportDir));
    }

    @Test
    void theEncodingIsTheCompilersOrElseTheProjects() throws Exception {
        String general = "<properties><project.build.sourceEncoding>A</project.build.sourceEncoding></properties>";
        MavenProject first = build.module("a", general);
        MavenProject second = build.module("b", general + "<build><plugins><plugin><artifactId>maven-compiler-plugin"
                + "</artifactId><executions><execution><id>default-compile</id><configuration><encoding>B</encoding>"
                + "</configuration></execution></executions></plugin></plugins></build>");
        assertSays(build.brief(build.run(first)), "encoding:A");
        assertSays(build.brief(build.run(second)), "encoding:B");
    }

    @Test
    void aMissedGateIsAFailureAndBadUsageIsAnError() throws Exception {
        MavenProject only = build.module("a", "");
        assertSays(build.brief(build.run(only)), "alone:true", "classes:[a/classes],jars:[a-1]");
        build.exitCode = 1;
        assertThrows(MojoFailureException.class, () -> build.run(only));
        build.exitCode = 2;
        assertThrows(MojoExecutionException.class, () -> build.run(only));
    }
}
