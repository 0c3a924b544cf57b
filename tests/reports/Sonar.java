import java.io.File;
import java.util.Collection;
import org.sonar.plugins.pitest.Mutant;
import org.sonar.plugins.pitest.ReportFinder;
import org.sonar.plugins.pitest.ResultParser;

/** Prints how many mutants SonarQube's PIT plugin finds, and how many it calls detected: Sonar REPORTS. */
public final class Sonar {
    private Sonar() {
    }

    public static void main(String[] arguments) {
        Collection<Mutant> mutants = new ResultParser().parse(new ReportFinder().findReport(new File(arguments[0])));
        System.out.println(mutants.size() + " " + mutants.stream().filter(Mutant::isDetected).count());
    }
}
