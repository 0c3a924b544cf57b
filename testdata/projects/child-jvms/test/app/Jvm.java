package app;

import java.io.File;
import java.util.Scanner;

final class Jvm {
    static final String JAVA = new File(System.getProperty("java.home"), "bin/java").getPath();
    static final String CLASS_PATH = System.getProperty("java.class.path");

    private Jvm() {
    }

    /** All that it writes, to both streams. */
    static String outputOf(Process process) throws InterruptedException {
        String output = new Scanner(process.getInputStream()).findWithinHorizon("(?s).*", 0)
                + new Scanner(process.getErrorStream()).findWithinHorizon("(?s).*", 0);
        process.waitFor();
        return output;
    }
}
