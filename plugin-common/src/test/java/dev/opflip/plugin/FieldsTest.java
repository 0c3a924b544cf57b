package dev.opflip.plugin;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonMap;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

class FieldsTest {
    @Test
    void anOptionOfAnyTypeBecomesTextsAndAnUnsetOneIsLeftOut() {
        Path path = Paths.get("a", "b");
        Fields options = new Fields().option("number", 4).option("unset", null).option("empty", emptyList())
                .option("list", asList("x", null, path)).option("map", singletonMap("k", 1))
                .option("bare", singletonMap("k", null));
        assertEquals("{number=[4], list=[x, " + path + "], map=[k=1], bare=[k=]}", options.toMap().toString());
    }
}
