package dev.opflip.plugin;

/** How a call of the binary ended. */
public final class Ending {
    private final int exitCode;
    private final String errors;

    Ending(int exitCode, String errors) {
        this.exitCode = exitCode;
        this.errors = errors;
    }

    public boolean isSuccess() {
        return exitCode == 0;
    }

    /** A missed gate or a red suite, as opposed to a run that could not be carried out. */
    public boolean isVerdictOnTheProject() {
        return exitCode == 1 || exitCode == 3;
    }

    public String message() {
        return errors.isEmpty() ? meaning() : meaning() + ": " + errors;
    }

    private String meaning() {
        switch (exitCode) {
            case 1:
                return "A gate is missed";
            case 2:
                return "opflip cannot use its options or input";
            case 3:
                return "opflip cannot use the tests";
            case 4:
                return "opflip could not judge some mutants, which the log names";
            case 130:
                return "opflip was interrupted";
            default:
                return "opflip ended with exit code " + exitCode;
        }
    }
}
