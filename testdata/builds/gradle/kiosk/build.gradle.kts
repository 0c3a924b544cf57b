plugins {
    id("org.jetbrains.kotlin.jvm")
    id("dev.opflip")
}

repositories {
    mavenCentral()
}

java.toolchain.languageVersion = JavaLanguageVersion.current()

testing.suites {
    register<JvmTestSuite>("integrationTest") {
        dependencies { implementation(project()) }
    }
    withType<JvmTestSuite> { useJUnitJupiter("5.13.4") }
}

// As it was for PIT, but for testTasks.
opflip {
    targetClasses.set(setOf("kiosk.*"))
    threads.set(2)
    timestampedReports = false
    mutationThreshold = 90
    testTasks = listOf("test", "integrationTest")
}
