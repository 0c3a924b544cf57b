package dev.opflip.maven;

import static dev.opflip.plugin.Fixture.assertSays;
import static java.util.Arrays.asList;
import static java.util.Collections.singleton;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class SurefireSettingsTest {
    private FakeBuild build;

    @BeforeEach
    void startBuild(@TempDir Path folder) {
        build = new FakeBuild(folder);
    }

    private MavenProject module(String configuration) throws Exception {
        return build.module("m", FakeBuild.surefire("<configuration>" + configuration + "</configuration>"));
    }

    private JsonArray suites(MavenProject project) throws Exception {
        return build.run(project).get(0).getAsJsonObject("module").getAsJsonArray("suites");
    }

    private String suite(MavenProject project, String field) throws Exception {
        JsonObject suite = suites(project).get(0).getAsJsonObject();
        return build.brief(suite.get(field)).replace(System.getProperty("java.home"), "HOME");
    }

    private Path write(String file, String text) throws IOException {
        Files.createDirectories(build.root.resolve(file).getParent());
        return Files.write(build.root.resolve(file), singleton(text));
    }

    @Test
    void argLineIsFilledInAndWhatIsUnsetIsDropped() throws Exception {
        MavenProject project = module("<argLine>@{late} @{no} ${late} ${no} -Dn=${surefire.forkNumber}</argLine>");
        project.getProperties().setProperty("late", "-D$1");
        assertEquals("-D$1  -D$1  -Dn=1", suite(project, "argLine"));
        assertEquals("", suite(build.define("forkCount", "0").session.getCurrentProject(), "argLine"));
    }

    @Test
    void byDefaultNothingIsSetButThePlaces() throws Exception {
        assertEquals("[{name:default-test,tests:[m/tests],classPath:[m/tests,m/classes],workingDirectory:m,"
                + "selection:{by:surefire,version:null,includes:[],excludes:[]},"
                + "options:{skipFailingTests:[false],jvmPerClass:[false],jvm:[" + System.getProperty("java.home")
                + "]},argLine:,jvmArgs:[],systemProperties:{basedir:m,localRepository:/local},environment:{},"
                + "unset:[]}]", build.brief(suites(build.module("m", ""))));
    }

    @Test
    void whatKeepsASuiteGreenIsPassedOn() throws Exception {
        MavenProject project = module("<groups>a|b</groups><reuseForks>false</reuseForks><jvm>/my/java</jvm>"
                + "<suiteXmlFiles><f>s.xml</f><f>${no}</f></suiteXmlFiles><enableAssertions>false</enableAssertions>");
        build.define("groups", "loses").define("excludedGroups", "c").define("surefire.rerunFailingTestsCount", "2")
                .define("maven.test.failure.ignore", "true");
        assertEquals("{includedGroups:[a|b],excludedGroups:[c],reruns:[2],skipFailingTests:[true],jvmPerClass:[true],"
                + "suiteXmlFiles:[m/s.xml],jvm:[/my/java]}", suite(project, "options"));
        assertEquals("[-da]", suite(project, "jvmArgs"));
        build.define("forkMode", "never");
        assertSays(suite(project, "options"), "jvmPerClass:[false]", "jvm:[HOME]");
    }

    @Test
    void surefiresToolchainRunsTheTests() throws Exception {
        MavenProject project = module("<jdkToolchain><version>8</version></jdkToolchain><forkMode>always</forkMode>");
        assertSays(suite(project, "options"), "jvm:[/toolchain/java]", "jvmPerClass:[true]");
    }

    @Test
    void laterSourcesOfSystemPropertiesWin() throws Exception {
        write("m/p", "b=file\nc=file");
        MavenProject project = module("<systemPropertiesFile>p</systemPropertiesFile><systemProperties>"
                + "<property><name>a</name><value>old</value></property><b>old</b></systemProperties>"
                + "<systemPropertyVariables><c>pom</c><d>pom</d><e/><f>${no}</f></systemPropertyVariables>"
                + "<properties><configurationParameters>g = 1\n h = 2</configurationParameters></properties>");
        build.define("d", "typed").define("opflip.threads", "1");
        assertEquals("{a:old,b:file,basedir:m,c:pom,d:typed,e:,g:1,h:2,localRepository:/local}",
                suite(project, "systemProperties"));
    }

    @Test
    void oneTestOnTheCommandLineReplacesAllOtherSelection() throws Exception {
        write("m/skip", "# why\nC");
        MavenProject project = module("<includes>A, B</includes><excludesFile>skip</excludesFile>"
                + "<suiteXmlFiles>s.xml</suiteXmlFiles>");
        assertSays(suite(project, "selection"), "includes:[A,B],excludes:[C]");
        build.define("test", "D#m");
        assertSays(suite(project, "selection"), "includes:[D#m],excludes:[]");
        assertFalse(suite(project, "options").contains("s.xml"));
    }

    @Test
    void eachExecutionInTheTestPhaseIsASuite() throws Exception {
        String runs = "<goals><goal>test</goal></goals></execution>";
        JsonArray suites = suites(build.module("m", FakeBuild.surefire("<executions><execution><id>a</id>" + runs
                + "<execution><id>b</id><phase>test</phase>" + runs + "<execution><id>c</id><phase>none</phase>" + runs
                + "<execution><id>d</id><configuration><skip>true</skip></configuration>" + runs + "</executions>")));
        assertEquals(2, suites.size());
        assertSays(build.brief(suites), "name:a", "name:b");
    }

    @Test
    void theClassPathIsCutAndCompletedAsSurefireDoes() throws Exception {
        MavenProject project = build.module("m", FakeBuild.surefire("<dependencies><dependency><groupId>x</groupId>"
                + "<artifactId>x-engine</artifactId><version>3</version></dependency></dependencies><configuration>"
                + "<classpathDependencyExcludes>*:gone</classpathDependencyExcludes>"
                + "<classpathDependencyScopeExclude>runtime</classpathDependencyScopeExclude>"
                + "<additionalClasspathElements>more</additionalClasspathElements>"
                + "<dependenciesToScan>g:kit</dependenciesToScan></configuration>"));
        project.setArtifacts(Stream.of("g:gone:1:test", "g:main:1:compile", "g:kit:1:test", "g:kitten:1:provided",
                "org.junit.jupiter:junit-jupiter-api:5.9:test", "org.junit.platform:junit-platform-commons:1.9:test")
                .map(FakeBuild::library).collect(Collectors.toCollection(LinkedHashSet::new)));
        assertEquals("[m/tests,m/classes,kit-1,kitten-1,junit-jupiter-api-5.9,junit-platform-commons-1.9,m/more,"
                + "x-engine-3,junit-platform-engine-0,junit-jupiter-engine-5.9,junit-platform-launcher-1.9]",
                suite(project, "classPath"));
        assertEquals("[m/tests,kit-1]", suite(project, "tests"));
    }

    @Test
    void anExcludedScopeTakesTheScopesWithinItAlong() throws Exception {
        MavenProject project = module("<classpathDependencyScopeExclude>${scope}</classpathDependencyScopeExclude>");
        project.setArtifacts(Stream.of("g:c:1:compile", "g:p:1:provided", "g:r:1:runtime", "g:t:1:test")
                .map(FakeBuild::library).collect(Collectors.toCollection(LinkedHashSet::new)));
        for (String expected : asList("compile r-1,t-1", "compile+runtime t-1", "provided c-1,r-1,t-1")) {
            build.define("scope", expected.split(" ")[0]);
            assertEquals("[m/tests,m/classes," + expected.split(" ")[1] + "]", suite(project, "classPath"));
        }
    }

    @Test
    void testsThatAreNotCompiledAreAnError() throws Exception {
        MavenProject project = module("");
        write("m/src/package-info.java", "");
        assertEquals(1, suites(project).size());
        write("m/src/ATest.java", "");
        assertSays(assertThrows(MojoExecutionException.class, () -> suites(project)).getMessage(), "test-compile");
    }

    private void compile(String output, String descriptor) throws IOException {
        String source = write(output + "-source/module-info.java", descriptor).toString();
        assertEquals(0, javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, source,
                "-p", build.root + "/m/classes", "-d", build.root + "/" + output));
    }

    @Test
    void aNamedModuleIsPatchedWithItsTestsUnlessTheyAreAModuleToo() throws Exception {
        MavenProject project = module("");
        compile("m/classes", "module app {}");
        write("m/tests/a/b/ATest.class", "");
        assertEquals("[--patch-module=app=m/tests,--add-reads=app=ALL-UNNAMED,--add-modules=app,ALL-MODULE-PATH,"
                + "--module-path=m/classes,--add-opens=app/a.b=ALL-UNNAMED]", suite(project, "jvmArgs"));
        compile("m/tests", "module check { requires app; }");
        assertEquals("[--add-modules=ALL-MODULE-PATH,--module-path=m/tests:m/classes,"
                + "--add-opens=check/a.b=ALL-UNNAMED]", suite(project, "jvmArgs"));
        write("m/junit-platform-commons/file", "");
        write("m/other/file", "");
        build.define("maven.test.additionalClasspath", "other,junit-platform-commons");
        assertSays(suite(project, "jvmArgs"), "--module-path=m/tests:m/classes:m/junit-platform-commons,",
                "=ALL-UNNAMED,org.junit.platform.commons]");
        project.getBuildPlugins().get(0).setVersion("2.20.1");
        assertEquals("[]", suite(project, "jvmArgs"));
    }
}
