import edu.hm.hafner.coverage.Coverage;
import edu.hm.hafner.coverage.CoverageParser.ProcessingMode;
import edu.hm.hafner.coverage.Metric;
import edu.hm.hafner.coverage.Node;
import edu.hm.hafner.coverage.parser.PitestParser;
import edu.hm.hafner.util.FilteredLog;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.tools.ant.DirectoryScanner;

/** Prints how many mutants Jenkins lists, and how many it calls detected: Jenkins WORKSPACE PATTERN IGNORE_ERRORS. */
public final class Jenkins {
    private Jenkins() {
    }

    public static void main(String[] arguments) throws Exception {
        DirectoryScanner scanner = new DirectoryScanner();
        scanner.setBasedir(arguments[0]);
        scanner.setIncludes(new String[] {arguments[1]});
        scanner.scan();
        if (scanner.getIncludedFilesCount() == 0) {
            throw new IllegalArgumentException("Nothing matches " + arguments[1]);
        }
        boolean ignoresErrors = Boolean.parseBoolean(arguments[2]);
        ProcessingMode mode = ignoresErrors ? ProcessingMode.IGNORE_ERRORS : ProcessingMode.FAIL_FAST;
        List<Node> reports = new ArrayList<>();
        for (String name : scanner.getIncludedFiles()) {
            try (Reader reader = Files.newBufferedReader(Path.of(arguments[0], name))) {
                reports.add(new PitestParser(mode).parse(reader, name, new FilteredLog("Errors")));
            }
        }
        Node whole = Node.merge(reports);
        int listed = whole.getAllFileNodes().stream().mapToInt(file -> file.getMutations().size()).sum();
        int detected = whole.getValue(Metric.MUTATION).map(value -> ((Coverage) value).getCovered()).orElse(0);
        System.out.println(listed + " " + detected);
    }
}
