package dev.opflip.frameworks;

/** Tests that warm up JUnit in a JVM that waits for the project's. The JVM ignores the annotations that it lacks. */
public final class Rehearsal {
    @org.junit.jupiter.api.Test
    void passesInJupiter() {
        org.junit.jupiter.api.Assertions.assertEquals("a", "a");
    }

    @org.junit.jupiter.api.Test
    void failsInJupiter() {
        org.junit.jupiter.api.Assertions.assertEquals("a", "b");
    }

    @org.junit.Test
    public void passesInJUnit4() {
        org.junit.Assert.assertEquals("a", "a");
    }

    @org.junit.Test
    public void failsInJUnit4() {
        org.junit.Assert.assertEquals("a", "b");
    }
}
