package dev.opflip.frameworks;

/** Which adapter runs a test class. */
public enum Framework {
    /** Not known yet: the first adapter that finds tests in it. */
    ANY,
    PLATFORM,
    JUNIT4,
    TESTNG
}
