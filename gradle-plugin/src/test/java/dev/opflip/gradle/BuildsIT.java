package dev.opflip.gradle;

import static dev.opflip.plugin.Fixture.assertSays;
import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.opflip.plugin.Fixture;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.GradleRunner;
import org.gradle.testkit.runner.TaskOutcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real builds. scripts/test-plugins.sh publishes the plugin and the binary to the repository that they use. */
@DisabledOnOs(OS.WINDOWS)
class BuildsIT {
    private static final String REPORTS = "build/reports/opflip";
    private static final String INIT_SCRIPT = "-I" + new File("opflip.init.gradle").getAbsolutePath();

    @TempDir
    Path temporary;

    private Fixture build;

    private GradleRunner gradle(String... arguments) {
        List<String> all = new ArrayList<>(asList("--configuration-cache", "--stacktrace",
                // Gradle's service registry is not thread-safe, and now and then fails while it loads the
                // compileJava tasks of several projects at once: https://github.com/gradle/gradle/issues/35385
                "-Dorg.gradle.configuration-cache.internal.parallel-load=false",
                "-Dorg.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "-Dmaven.repo.local=" + System.getProperty("opflip.repository"),
                "-PopflipVersion=" + System.getProperty("opflip.version")));
        all.addAll(asList(arguments));
        // The usual home has the libraries and Gradle's generated jars already.
        return GradleRunner.create().withTestKitDir(new File(System.getProperty("opflip.gradleUserHome")))
                .withProjectDir(build.folder.toFile()).withArguments(all);
    }

    private static void assertOutcome(TaskOutcome expected, BuildResult result, String task) {
        assertEquals(expected, result.task(task).getOutcome(), result::getOutput);
    }

    @Test
    void anUneditedBuildIsTestedAsItsTestTasksAreAndOnlyWhenSomethingChanged() throws IOException {
        build = new Fixture("gradle/shop", temporary);
        build.write("settings.gradle", build.read("settings.gradle") + "buildCache.local.directory = 'cache'\n");
        String[] command = {INIT_SCRIPT, "--build-cache", "--parallel", "--warning-mode=fail", "opflip"};

        BuildResult first = gradle(command).build();
        String log = first.getOutput();
        assertOutcome(TaskOutcome.SKIPPED, first, ":prices:jacocoTestReport");
        assertCleansUpLast(first);
        assertFalse(Files.exists(build.folder.resolve("prices/build/test-results")));
        assertSays(log, "Passing over :untested: it has no tests", "Passing over :app: it has no code",
                "prices/src/main/java/shop/prices/Prices.java:9:16: not covered");
        assertEquals("{doubled=NN, gross=KK, halved=NN}", build.verdicts("prices/" + REPORTS));
        assertEquals("{doubled=NN, forTwo=N, gross=KK, halved=NN, print=K}", build.verdicts(REPORTS));
        build.assertKeepsSecrets(log, "orders/build/tmp");
        build.assertKeepsSecrets(log, "orders/" + REPORTS);
        assertSays(build.replay(REPORTS, "print"), "In a fresh JVM: killed");

        Files.delete(build.folder.resolve("prices/" + REPORTS + "/results.json"));
        BuildResult again = gradle(command).build();
        assertSays(again.getOutput(), "Reusing configuration cache");
        assertOutcome(TaskOutcome.FROM_CACHE, again, ":prices:opflip");
        assertOutcome(TaskOutcome.UP_TO_DATE, again, ":orders:opflip");

        build.write("prices/opflip.toml", "excluded-methods = ['halved']");
        assertOutcome(TaskOutcome.UP_TO_DATE, gradle(command).build(), ":orders:opflip");
        assertEquals("{doubled=NN, forTwo=N, gross=KK, print=K}", build.verdicts(REPORTS));

        build.replace("prices/src/test/java/shop/prices/AboutPrices.java", "gross(10)", "doubled(6)");
        assertSays(gradle(INIT_SCRIPT, "opflip", "--recheck").build().getOutput(), "now killed");
        // A full run would find that no test reaches gross any more.
        assertEquals("{doubled=KK, forTwo=N, gross=KK, print=K}", build.verdicts(REPORTS));
    }

    @Test
    void crossModuleFollowsTheTestsOfIndirectDependents() throws Exception {
        build = new Fixture("gradle/shop", temporary);
        String[] command = {INIT_SCRIPT, "opflip", "--cross-module", "--target-classes=shop.prices.*",
            "--aggregated-max-surviving=2"};

        gradle(command).build();
        assertEquals("{doubled=KK, gross=KK, halved=NN}", build.verdicts(REPORTS));
        assertOutcome(TaskOutcome.UP_TO_DATE, gradle(command).build(), ":prices:opflip");

        String test = "app/src/test/java/shop/app/CheckoutTest.java";
        build.replace(test, "10, new Till().forTwo(5)", "0, new Till().forTwo(0)");
        assertSays(gradle(command).buildAndFail().getOutput(), "Had 4 surviving mutants, but only 2");
        assertEquals("{doubled=SS, gross=KK, halved=NN}", build.verdicts("prices/" + REPORTS));

        // The changed test reaches no part of doubled, but its verdict is still that of all suites.
        build.write("opflip.toml", "since = 'HEAD'");
        build.commit();
        test = "prices/src/test/java/shop/prices/AboutPrices.java";
        build.replace(test, "12, new Prices().gross(10)", "7, new Prices().gross(5)");
        assertSays(gradle(command).buildAndFail().getOutput(), "Only what has changed since HEAD");
        assertEquals("{doubled=SS, gross=KK, halved=NN}", build.verdicts("prices/" + REPORTS));
    }

    @Test
    void shardsMergeIntoEachModulesReportAndHistoryAndACommitOutdatesTheTask() throws Exception {
        build = new Fixture("gradle/shop", temporary);
        for (String number : asList("1", "2")) {
            gradle(INIT_SCRIPT, "opflip", "--shard=" + number + "/2", "--with-history", "--max-surviving=0").build();
            build.move(REPORTS, "../shards/" + number + "/reports");
            build.move("prices/" + REPORTS, "../elsewhere/" + number);
        }
        gradle(INIT_SCRIPT, "opflip", "--merge-shards=../shards", "--with-history").build();
        assertEquals("{doubled=NN, gross=KK, halved=NN}", build.verdicts("prices/" + REPORTS));
        assertEquals("{doubled=NN, forTwo=N, gross=KK, halved=NN, print=K}", build.verdicts(REPORTS));

        // As in a new checkout into which CI has restored the history: Gradle has no record of making it.
        build.move(".gradle", "../records");
        String log = gradle(INIT_SCRIPT, ":prices:opflip", "--with-history", "--resume").build().getOutput();
        assertSays(log, "Reused 6 of 6");

        build.commit();
        String code = "prices/src/main/java/shop/prices/Prices.java";
        build.replace(code, "net + 2", "2 + net");
        String[] command = {INIT_SCRIPT, "--build-cache", "opflip", "--since=HEAD", "--mutation-threshold=100"};
        assertSays(gradle(command).build().getOutput(), "Passing over :orders: it has no change since HEAD");
        assertEquals("{gross=KK}", build.verdicts(REPORTS));
        build.commit();
        gradle(command).build();
        assertEquals("{}", build.verdicts(REPORTS));
    }

    private void append(String file, String text) throws IOException {
        build.write(file, build.read(file) + text + "\n");
    }

    private void assertFails(String message, String... arguments) {
        List<String> all = new ArrayList<>(asList(arguments));
        all.add(0, INIT_SCRIPT);
        assertSays(gradle(all.toArray(new String[0])).buildAndFail().getOutput(), message);
    }

    @Test
    void testsThatTheUserAsksForReallyRunAndStayUpToDate() throws IOException {
        build = new Fixture("gradle/shop", temporary);
        String results = "prices/build/test-results/test/TEST-shop.prices.AboutPrices.xml";
        append("prices/build.gradle", "test.environment 'KEY', 'terc3s'.reverse()");
        String log = gradle(INIT_SCRIPT, ":prices:te", ":prices:opflip").build().getOutput();
        assertSays(build.read(results), "tests=\"1\" skipped=\"0\"");
        build.assertKeepsSecrets(log, ".gradle");

        // A dry run leaves the results and the recording of the real one alone.
        assertFails("none of the tests", ":prices:opflip", "--included-groups=misspelt");
        assertSays(build.read(results), "tests=\"1\" skipped=\"0\"");
        BuildResult again = gradle(INIT_SCRIPT, ":prices:check", ":prices:opflip", "--excluded-methods=halved").build();
        assertOutcome(TaskOutcome.UP_TO_DATE, again, ":prices:test");
        assertEquals("{doubled=NN, gross=KK}", build.verdicts("prices/" + REPORTS));

        append("orders/build.gradle", "jar.finalizedBy test; test.finalizedBy 'opflip'");
        BuildResult indirect = gradle(INIT_SCRIPT, ":orders:jar").build();
        assertTrue(Files.exists(build.folder.resolve("orders/build/test-results")), indirect::getOutput);
        assertCleansUpLast(indirect);
    }

    private static void assertCleansUpLast(BuildResult result) {
        assertOutcome(TaskOutcome.SUCCESS, result, ":orders:opflip");
        assertTrue(result.getTasks().indexOf(result.task(":orders:closeTill"))
                > result.getTasks().indexOf(result.task(":orders:opflip")), result::getOutput);
    }

    @Test
    void testNgRunsWithTheTasksGroups() throws IOException {
        build = new Fixture("gradle/shop", temporary);
        append("untested/build.gradle", "dependencies { testImplementation 'org.testng:testng:7.5.1' }\n"
                + "test.useTestNG { excludeGroups 'broken' }");
        build.write("untested/src/test/java/Signs.java", "import org.testng.annotations.Test; public class Signs {"
                + "@Test public void passes() { } @Test(groups = \"broken\") public void fails() { assert false; } }");
        assertSays(gradle(INIT_SCRIPT, ":untested:opflip").build().getOutput(), "with 1 test");
    }

    @Test
    void theUsersChoiceOfTestsTakesThePlaceOfTheTasksAndMustMatchSome() throws IOException {
        build = new Fixture("gradle/shop", temporary);
        append("prices/build.gradle", "test.filter.includeTestsMatching 'No'");
        assertFails("none of the tests of :prices ran", ":prices:opflip");
        assertFails("none of the tests of :prices ran", ":prices:opflip", "--target-tests=misspelt.*");
        assertFails("fails without any mutant", ":prices:opflip", "--target-tests=*", "--excluded-groups=other");
        assertFails(":prices:test, which is excluded", ":prices:opflip", "-x", "test");
        assertFails(":untested has no tests, so nothing is judged", ":untested:opflip");

        // Its tests are JUnit 4's, and this brings no engine for them.
        append("orders/build.gradle", "testing.suites.test.useJUnitJupiter('5.13.4')");
        assertFails("none of the tests of :orders ran", ":orders:opflip");
    }

    @Test
    void theGatesOfTheWholeBuildHoldWhereverTheyAreSetAndWhicheverTasksRun() throws IOException {
        build = new Fixture("gradle/shop", temporary);
        build.write("orders/opflip.toml", "aggregated-max-surviving = 4");
        assertFails("Had 5 surviving mutants, but only 4", "opflip");
        assertFails("Had 5 surviving mutants, but only 4", ":prices:opflip", ":orders:opflip");

        build.write("build.gradle", "tasks.configureEach { if (name == 'opflip') onlyIf { false } }");
        assertFails("Had 5 surviving mutants, but only 4", "opflip");
        build.write("build.gradle", "");

        gradle(INIT_SCRIPT, "opflip", "-x", ":prices:opflip").build();
        assertEquals("{forTwo=N, print=K}", build.verdicts(REPORTS));
        append("prices/build.gradle", "tasks.configureEach { if (name == 'opflip') onlyIf { false } }");
        gradle(INIT_SCRIPT, "opflip").build();
        assertEquals("{forTwo=N, print=K}", build.verdicts(REPORTS));

        assertFails("No mutations found", ":orders:opflip", "--target-classes=misspelt.*");
        build.write("untested/build.gradle", "plugins { id 'java-base' }\nsourceSets.create('debug')\n");
        assertFails(":untested has no main source set", "opflip");
    }

    @Test
    void kotlinMultiplatformIsTestedOnItsJvmTarget() throws IOException {
        build = new Fixture("gradle/meter", temporary);
        gradle(INIT_SCRIPT, "opflip").build();
        assertEquals("{fare=KK}", build.verdicts(REPORTS));
        assertSays(build.read(REPORTS + "/index.html"), "src/commonMain/kotlin/Meter.kt");
    }

    @Test
    void kotlinWithTwoSuitesMissesItsThreshold() throws IOException {
        build = new Fixture("gradle/kiosk", temporary);
        assertSays(gradle("opflip").buildAndFail().getOutput(), "src/main/kotlin/kiosk/Kiosk.kt:4:29: survived",
                "A gate is missed: Mutation score of 80 is below threshold of 90");
        assertEquals("{change=KK, sellsTo=SKK}", build.verdicts(REPORTS));
    }
}
