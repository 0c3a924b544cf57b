"""Makes a laid-out library a Maven or a Gradle build, which compiles nothing and does the command line's work."""

import json
from pathlib import Path

from benchmark import commands, maven
from benchmark.project import CLASSES, TEST_CLASSES, Project, libraries, platform_version

ROOT = Path(__file__).resolve().parent.parent
GRADLE = [str(ROOT / "scripts/gradle.sh"), f"--init-script={ROOT / 'gradle-plugin/opflip.init.gradle'}"]
SUREFIRE_VERSION = "3.5.4"

GRADLE_BUILD = """\
plugins {{ id 'java' }}
dependencies {{ testImplementation files({jars}) }}
sourceSets.main.java.destinationDirectory = file('{classes}')
sourceSets.test.java.destinationDirectory = file('{tests}')
[compileJava, compileTestJava, processResources, processTestResources]*.enabled = false
test.{framework}()
"""


def write_maven_build(project: Project, folder: Path) -> None:
    """The library's own pom would bring its own choice of tests and of JVM arguments."""
    artifacts = maven.artifacts_of(libraries(folder))
    pom = maven.pom_text(artifacts, transitive=False, plugins=(f"{maven.SUREFIRE}:{SUREFIRE_VERSION}",))
    (folder / "pom.xml").write_text(pom, encoding="utf-8")
    _write_options(project, folder)


def write_gradle_build(project: Project, folder: Path) -> None:
    jars = libraries(folder)
    framework = "useJUnitPlatform" if platform_version(jars) else "useJUnit"
    paths = json.dumps([str(jar) for jar in jars])
    build = GRADLE_BUILD.format(jars=paths, classes=CLASSES, tests=TEST_CLASSES, framework=framework)
    (folder / "build.gradle").write_text(build, encoding="utf-8")
    (folder / "settings.gradle").touch()
    _write_options(project, folder)


def _write_options(project: Project, folder: Path) -> None:
    options = {**commands.opflip_scope(project), "jvm-args": commands.jvm_args(project, folder)}
    lines = (f"{name} = {json.dumps(values)}\n" for name, values in options.items())
    (folder / "opflip.toml").write_text("".join(lines), encoding="utf-8")
