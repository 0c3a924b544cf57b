import dev.opflip.runtime.Snapshots;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Harness LIBRARY CONTROL_SOCKET PORT: stands in for the agent. It answers each line on its channel with a line. */
public final class Harness {
    private static Callable<Object> probe;

    private Harness() {}

    public static void main(String[] args) throws Exception {
        Socket channel = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(args[2]));
        channel.setTcpNoDelay(true);
        Snapshots.load(args[0], args[1], channel.getLocalPort());
        BufferedReader in = new BufferedReader(new InputStreamReader(channel.getInputStream(), "UTF-8"));
        PrintStream out = new PrintStream(channel.getOutputStream(), false, "UTF-8");
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            Object answer;
            try {
                answer = obey(line.split(" "));
            } catch (Exception failure) {
                failure.printStackTrace();
                answer = failure;
            }
            out.print(answer + "\n");
            out.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    @SuppressWarnings("unchecked")
    private static Object obey(String[] words) throws Exception {
        switch (words[0]) {
            case "take":
                return Snapshots.take();
            case "take-on-a-passing-thread":
                FutureTask<Boolean> take = new FutureTask<>(Snapshots::take);
                new Thread(take).start();
                return take.get();
            case "prepare":
                probe = (Callable<Object>) Class.forName(words[1]).getDeclaredMethod(words[2]).invoke(null);
                return "ready";
            case "probe":
                return probe.call();
            case "rest":
                OnThreads.isResting = true;
                return "ready";
            case "work":
                OnThreads.isResting = false;
                Thread.sleep(5);
                return "ready";
            case "stall":
                Thread.sleep(60_000);
                return null;
            case "exit":
                System.exit(Integer.parseInt(words[1]));
                return null;
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }
}
