import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/** Runs javac for each line of NUL-separated arguments. Each answer is its output and exit code, then a NUL. */
public final class Javac {
    private Javac() {
    }

    public static void main(String[] unused) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            int code = ToolProvider.getSystemJavaCompiler().run(null, System.out, System.out, line.split("\0", -1));
            System.out.print("exit " + code + "\0");
            System.out.flush();
        }
    }
}
