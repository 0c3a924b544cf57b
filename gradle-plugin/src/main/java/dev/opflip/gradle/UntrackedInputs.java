package dev.opflip.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collections;
import java.util.regex.Pattern;

/** The options under which a run reads what Gradle does not watch: git, a history, a journal or shards. */
final class UntrackedInputs {
    private static final String NAMES =
            "(?i)since|resume|merge[-_]?shards|[-\\w]*(history|incremental)[-\\w]*";
    private static final Pattern IN_FILE =
            Pattern.compile("(?m)^[^#\\w\\n]*(" + NAMES + ")[\"']?\\s*=(?!\\s*false)");

    private UntrackedInputs() {
    }

    static boolean areUsedBy(ModuleInputs module) {
        return module.getOptions().entrySet().stream().anyMatch(option -> option.getKey().matches(NAMES)
                && !option.getValue().equals(Collections.singletonList("false")))
                || module.optionFiles().stream().anyMatch(UntrackedInputs::areUsedIn);
    }

    /** The binary parses the file. A false alarm here only costs a run. */
    static boolean areUsedIn(File file) {
        try {
            byte[] bytes = file.isFile() ? Files.readAllBytes(file.toPath()) : new byte[0];
            // The names are ASCII, so this finds them in UTF-16 too.
            return IN_FILE.matcher(new String(bytes, StandardCharsets.ISO_8859_1).replace("\0", "")).find();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
