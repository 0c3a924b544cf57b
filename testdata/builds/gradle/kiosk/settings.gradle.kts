pluginManagement {
    repositories {
        mavenLocal { content { includeGroup("dev.opflip") } }
        mavenCentral()
    }
    resolutionStrategy.eachPlugin {
        when (requested.id.id) {
            "dev.opflip" -> useVersion(providers.gradleProperty("opflipVersion").get())
            "org.jetbrains.kotlin.jvm" -> useModule("org.jetbrains.kotlin:kotlin-gradle-plugin:2.2.21")
        }
    }
}

rootProject.name = "kiosk"
