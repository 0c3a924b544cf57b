import java.io.File;
import java.nio.charset.StandardCharsets;
import org.pitest.aggregate.AggregationResult;
import org.pitest.aggregate.ReportAggregator;
import org.pitest.mutationtest.config.DirectoryResultOutputStrategy;
import org.pitest.mutationtest.config.UndatedReportDirCreationStrategy;

/** Has PIT make its own report from ours, and prints what it counts: Aggregate REPORTS CLASSES SOURCES OUT. */
public final class Aggregate {
    private Aggregate() {
    }

    public static void main(String[] paths) throws Exception {
        AggregationResult result = ReportAggregator.builder()
                .addMutationResultsFile(new File(paths[0], "mutations.xml"))
                .addLineCoverageFile(new File(paths[0], "linecoverage.xml"))
                .addCompiledCodeDirectory(new File(paths[1]))
                .addSourceCodeDirectory(new File(paths[2]))
                .inputCharSet(StandardCharsets.UTF_8)
                .outputCharset(StandardCharsets.UTF_8)
                .resultOutputStrategy(
                        new DirectoryResultOutputStrategy(paths[3], new UndatedReportDirCreationStrategy()))
                .build()
                .aggregateReport();
        System.out.println(result.getMutations() + " " + result.getMutationsSurvived());
    }
}
