package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PagerTest {
    @TestFactory
    Stream<DynamicTest> noPageLiesPastTheEnd() {
        return IntStream.range(0, Pager.pages(30))
            .mapToObj(page -> dynamicTest("page " + page, () -> assertTrue(page < 3)));
    }

    @TestFactory
    DynamicNode pagesStartAtTens() {
        return dynamicContainer("starts", Stream.of(
            dynamicTest("same name", () -> assertEquals(0, Pager.firstItem(0))),
            dynamicContainer("later", Stream.of(
                dynamicTest("same name", () -> assertEquals(20, Pager.firstItem(2)))))));
    }
}
