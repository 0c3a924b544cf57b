package dev.opflip.maven;

import static dev.opflip.plugin.Fixture.assertSays;
import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.opflip.plugin.Fixture;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.shared.invoker.DefaultInvocationRequest;
import org.apache.maven.shared.invoker.DefaultInvoker;
import org.apache.maven.shared.invoker.InvocationRequest;
import org.apache.maven.shared.invoker.MavenInvocationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real builds. scripts/test-plugins.sh publishes the plugin and the binary to the repository that they use. */
@DisabledOnOs(OS.WINDOWS)
class BuildsIT {
    private static final String REPORTS = "target/opflip-reports";
    private static final String VERSION = System.getProperty("opflip.version");
    private static final String PLUGIN = "dev.opflip:opflip-maven-plugin:" + VERSION;
    private static final String GOAL = PLUGIN + ":mutate";

    @TempDir
    Path temporary;

    private Fixture build;
    /** Null for the Maven that runs these tests. */
    private File mavenHome;

    private String maven(boolean succeeds, String... arguments) throws MavenInvocationException {
        StringBuffer log = new StringBuffer();
        InvocationRequest request = new DefaultInvocationRequest()
                .setBaseDirectory(build.folder.toFile())
                .setMavenHome(mavenHome)
                .setBatchMode(true)
                .setNoTransferProgress(true)
                .setMavenOpts("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .setLocalRepositoryDirectory(new File(System.getProperty("opflip.repository")))
                .setGlobalSettingsFile(new File("../testdata/builds/maven/settings.xml").getAbsoluteFile())
                .addShellEnvironment("USUAL_REPOSITORY", System.getProperty("localRepository"))
                .addShellEnvironment("GITHUB_ACTIONS", "true")
                .addArg("-Dopflip.version=" + VERSION)
                .addArgs(asList(arguments))
                .setOutputHandler(line -> log.append(line).append('\n'))
                .setErrorHandler(line -> log.append(line).append('\n'));
        assertEquals(succeeds, new DefaultInvoker().execute(request).getExitCode() == 0, log::toString);
        return log.toString();
    }

    @Test
    void eachModuleIsTestedAsSurefireTestsItAndTheBuildGetsOneReport() throws Exception {
        build = new Fixture("maven/shop", temporary);
        maven(true, "test", "-Dday=tuesday");
        byte[] coverage = Files.readAllBytes(build.folder.resolve("orders/target/jacoco.exec"));

        String log = maven(true, "test-compile", GOAL, "-Dday=tuesday", "-Dopflip.verbose");
        assertSays(log, "Passing over untested: it has no tests", "Prices.java:12:16: not covered", "The whole build");
        assertSays(log.substring(log.indexOf("The whole build")), REPORTS + "/index.html", "\n::warning file=");
        assertTrue(log.indexOf("::warning") > log.indexOf("The whole build"), log);
        assertSays(build.read(REPORTS + "/index.html"), "package shop.prices;", "package shop.orders;");
        assertEquals("{doubled=NN, gross=KK, halved=NN}", build.verdicts("prices/" + REPORTS));
        assertEquals("{doubled=NN, forTwo=N, gross=KK, halved=NN, receipt=K, standingOrder=KK, total=K}",
                build.verdicts(REPORTS));
        build.assertKeepsSecrets(log, "orders/" + REPORTS);
        assertSays(build.replay(REPORTS, "total"), "In a fresh JVM: killed");
        assertTrue(Arrays.equals(coverage, Files.readAllBytes(build.folder.resolve("orders/target/jacoco.exec"))));

        String test = "prices/src/test/java/shop/prices/PricesCheck.java";
        build.replace(test, "12, Prices.gross(10)", "24, Prices.doubled(Prices.gross(10))");
        assertSays(maven(true, "test-compile", GOAL, "-Dday=tuesday", "-Dopflip.recheck"), "now killed");
        assertEquals("{doubled=KK, forTwo=N, gross=KK, halved=NN, receipt=K, standingOrder=KK, total=K}",
                build.verdicts(REPORTS));

        build.replace(test, "Prices.gross(10)", "Prices.halved(Prices.gross(22))");
        maven(true, "-pl", "prices", "test-compile");
        assertSays(build.opflip("recheck"), "now killed");
        assertEquals("{doubled=KK, forTwo=N, gross=KK, halved=KK, receipt=K, standingOrder=KK, total=K}",
                build.verdicts(REPORTS));
    }

    @Test
    void crossModuleCountsIndirectDependentsAndTheWholeBuildHasItsOwnGate() throws Exception {
        build = new Fixture("maven/shop", temporary);
        String log = maven(false, "-T2", "test-compile", GOAL, "-Dday=tuesday", "-Dopflip.crossModule",
                "-Dopflip.targetClasses=shop.prices.*", "-Dopflip.aggregatedMutationThreshold=70");
        assertSays(log, "Mutants of prices, tests of app", "Passing over app: it has nothing to mutate",
                "The whole build", "Mutation score of 67 is below threshold of 70");
        assertEquals("{doubled=KK, gross=KK, halved=NN}", build.verdicts("prices/" + REPORTS));
        assertEquals("{doubled=KK, gross=KK, halved=NN}", build.verdicts(REPORTS));
    }

    @Test
    void aRedSuiteCanBeReproducedWithSecretsThatOnlyItsOwnerReads() throws Exception {
        build = new Fixture("maven/shop", temporary);
        String log = maven(false, "-pl", "orders", "-am", "test-compile", GOAL, "-Dday=monday",
                "-Dopflip.targetClasses=shop.orders.*");
        assertSays(log, "runsAsSurefireRunsIt", "-Dopflip.skipFailingTests");
        build.assertKeepsSecrets(log, "orders/" + REPORTS);

        Matcher command = Pattern.compile("\\[ERROR] +(.*dev.opflip.agent.Reproduce.*)").matcher(log);
        assertTrue(command.find(), log);
        Process repeated = new ProcessBuilder("sh", "-c", command.group(1)).redirectErrorStream(true)
                .redirectOutput(build.folder.resolve("repeated.log").toFile()).start();
        assertEquals(1, repeated.waitFor());
        // It gets this far only in the right folder, and says monday only with the right properties.
        assertSays(build.read("repeated.log"), "FAILED: shop.orders.OrderTest.runsAsSurefireRunsIt", "<[mon]day>");
    }

    @Test
    void shardsMergeIntoOneReportAndAHistoryThatAPullRequestUses() throws Exception {
        build = new Fixture("maven/shop", temporary);
        build.commit();
        String options = "-pl prices,untested,orders test-compile " + GOAL
                + " -Dday=tuesday -Dopflip.historyFile=../target/history.json -Dopflip.";
        for (String number : asList("1", "2")) {
            maven(true, (options + "shard=" + number + "/2 -Dopflip.maxSurviving=0").split(" "));
            build.move(REPORTS, "../shards/" + number);
        }
        String log = maven(false, (options + "mergeShards=../shards -Dopflip.aggregatedMaxSurviving=0").split(" "));
        assertSays(log, "Had 5 surviving mutants");
        assertEquals("{doubled=NN, gross=KK, halved=NN}", build.verdicts("prices/" + REPORTS));

        String code = "prices/src/main/java/shop/prices/Prices.java";
        build.replace(code, "net + 2;", "net + 2; // With tax.");
        log = maven(true, (options + "since=HEAD -Dopflip.resume -Dopflip.mutationThreshold=100").split(" "));
        assertSays(log, "Reused 2 of 2", "Passing over orders: it has no change since HEAD");
        assertEquals("{gross=KK}", build.verdicts(REPORTS));
    }

    @Test
    void aChoiceThatMatchesNoTestFailsTheBuild() throws Exception {
        build = new Fixture("maven/shop", temporary);
        for (String choice : asList("-Dtest=Misspelt", "-Dgroups=misspelt", "-Dopflip.targetTests=misspelt.*")) {
            assertSays(maven(false, "-pl", "prices", "test-compile", GOAL, choice), "none of the tests of prices ran");
        }
        assertSays(maven(false, "test-compile", GOAL, "-Dtest=Misspelt"),
                "Passing over prices: none of its tests is chosen", "No module has both code and tests that run");
    }

    @Test
    void linesMustNameAFileOfSomeModule() throws Exception {
        build = new Fixture("maven/shop", temporary);
        String command = "-pl .,prices,untested test-compile " + GOAL + " -Dopflip.lines=Prices.java:12,";
        maven(true, (command + "Names.java").split(" "));
        assertSays(maven(false, (command + "Misspelt.java").split(" ")), "Misspelt.java: no mutant comes from");
    }

    @Test
    void aGateHoldsWhereverAndHoweverItIsSet() throws Exception {
        build = new Fixture("maven/shop", temporary);
        String[] command = {"-pl", ".,prices,untested", "test-compile", GOAL, "-DmutationThreshold=34"};
        assertSays(maven(false, command), "Mutation score of 33 is below threshold of 34");

        command[4] = "-DexcludedMethods=doubled,halved";
        maven(true, command);
        assertEquals("{gross=KK}", build.verdicts(REPORTS));

        command[4] = "-Dopflip.quiet";
        build.replace("prices/pom.xml", "<plugins>", "<plugins><plugin><groupId>dev.opflip</groupId><artifactId>"
                + "opflip-maven-plugin</artifactId><configuration><mutationTreshold>3</mutationTreshold>"
                + "</configuration></plugin>");
        assertSays(maven(false, command), "mutationTreshold is not an option; did you mean mutationThreshold?");

        build.replace("prices/pom.xml", "mutationTreshold", "aggregatedMaxSurviving");
        assertSays(maven(false, command), "Had 4 surviving mutants, but only 3");
    }

    @Test
    void underMaven4AModuleFromTheBuildCacheIsNotLeftOutOfTheGateUnseen() throws Exception {
        build = new Fixture("maven/shop", temporary);
        mavenHome = new File(System.getProperty("opflip.maven4"));
        build.write(".mvn/extensions.xml", "<extensions><extension><groupId>org.apache.maven.extensions</groupId>"
                + "<artifactId>maven-build-cache-extension</artifactId><version>1.2.1</version></extension>"
                + "</extensions>");
        build.replace("pom.xml", "<plugins>", "<plugins><plugin><groupId>dev.opflip</groupId><artifactId>"
                + "opflip-maven-plugin</artifactId><version>" + VERSION + "</version><executions><execution><goals>"
                + "<goal>mutate</goal></goals></execution></executions></plugin>");
        String[] command = {"-pl", "prices,orders", "verify", "-Dday=tuesday", "-Dopflip.aggregatedMaxSurviving=5",
            "-Dmaven.build.cache.location=" + temporary.resolve("cache"), "-Dmaven.build.cache.enabled=true"};
        assertSays(maven(true, command), "The whole build", "\n::warning file=");

        build.replace("orders/src/main/java/shop/orders/Order.java", "package", "\npackage");
        assertSays(maven(false, command), "The whole build's report lacks prices");
        command[6] = "-Dmaven.build.cache.alwaysRunPlugins=opflip-maven-plugin:mutate";
        assertSays(maven(true, command), "Found cached build");
        assertSays(build.verdicts(REPORTS), "gross=KK", "total=K");
    }

    @Test
    void targetTestsTakesThePlaceOfTheIncludes() throws Exception {
        build = new Fixture("maven/shop", temporary);
        assertSays(maven(false, "-pl", "prices", "test-compile", GOAL, "-Dopflip.targetTests=*.NotIncludedTest"),
                "fails without any mutant", "NotIncludedTest");
    }

    @Test
    void scalaTestsPluginChoosesTheTestsWhereSurefireIsOff() throws Exception {
        build = new Fixture("maven/depot", temporary);
        assertSays(maven(true, "test-compile", GOAL), "Depot.scala:4:34: not covered");
        assertEquals("{crates=KK, weight=NN}", build.verdicts(REPORTS));
    }

    @Test
    void pitsConfigurationRunsOnTheToolchainAndMissesItsThreshold() throws Exception {
        build = new Fixture("maven/turnstile", temporary);
        String java = System.getProperty("java.home") + "/bin/java";
        Path marked = build.write("jdk/bin/java", "#!/bin/sh\nexec '" + java + "' -Dtoolchain=marked \"$@\"\n");
        assertTrue(marked.toFile().setExecutable(true));
        build.write("toolchains.xml", "<toolchains><toolchain><type>jdk</type><provides><vendor>marked</vendor>"
                + "</provides><configuration><jdkHome>" + build.folder.resolve("jdk") + "</jdkHome></configuration>"
                + "</toolchain></toolchains>");

        assertSays(maven(false, GOAL), "Put test-compile before the goal");
        assertSays(maven(false, "-t", "toolchains.xml", "test-compile", GOAL),
                "Turnstile.java:5:16: survived", "A gate is missed: Mutation score of 67 is below threshold of 90");
        assertEquals("{admits=SKK}", build.verdicts("target/pit-reports"));
        assertSays(maven(false, "-o", "-t", "toolchains.xml", GOAL, "-Dopflip.dryRun"),
                "turnstile: dryRun cannot be true");
        assertSays(maven(true, GOAL, "-DskipTests", PLUGIN + ":help", "-Ddetail"),
                "Passing over turnstile: its tests are skipped", "User property: opflip.mutationThreshold");
    }
}
