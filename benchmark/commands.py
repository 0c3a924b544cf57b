"""The two tools' command lines for a library. Both run in its laid-out folder and get the same work."""

import os
from pathlib import Path

from benchmark import maven
from benchmark.project import CLASSES, EMPTY_HOSTS_FILE, LIBRARY_LIST, SOURCES, TEST_CLASSES, Project, libraries

PIT_VERSION = "1.30.2"
PIT = f"org.pitest:pitest-command-line:{PIT_VERSION}"
PIT_JUNIT5_PLUGIN = "org.pitest:pitest-junit5-plugin:1.2.3"
REPORT_DIR = "report"


def opflip_command(binary: Path, project: Project, folder: Path, threads: int) -> list[str]:
    options = {
        "tests": TEST_CLASSES,
        "class-path": f"@{LIBRARY_LIST}",
        "sources": SOURCES,
        "report-dir": REPORT_DIR,
        "threads": str(threads),
        "target-classes": ",".join(project.classes),
        "target-tests": ",".join(project.tests),
        "excluded-test-classes": ",".join(project.excluded_tests),
        "jvm-arg": _no_name_lookups(folder),
    }
    return [str(binary), "run", CLASSES, *flags(options)]


def pit_command(project: Project, folder: Path, threads: int) -> list[str]:
    jars = libraries(folder)
    options = {
        "classPath": ",".join(map(str, [folder / TEST_CLASSES, folder / CLASSES, *jars])),
        "mutableCodePaths": str(folder / CLASSES),
        "sourceDirs": SOURCES,
        "reportDir": REPORT_DIR,
        "outputFormats": "XML",
        "threads": str(threads),
        "targetClasses": ",".join(project.classes),
        "targetTests": ",".join(project.tests),
        "excludedTestClasses": ",".join(project.excluded_tests),
        "jvmArgs": _no_name_lookups(folder),
    }
    main_class = "org.pitest.mutationtest.commandline.MutationCoverageReport"
    # PIT prefers its own class path, so it would mutate its own copy of a library that it depends on.
    tool_class_path = [folder / CLASSES, *_pit_jars(jars)]
    return ["java", "-cp", os.pathsep.join(map(str, tool_class_path)), main_class, *flags(options)]


def _pit_jars(project_jars: list[Path]) -> list[Path]:
    uses_platform = any(jar.name.startswith("junit-platform-engine") for jar in project_jars)
    jars = maven.fetch([PIT, PIT_JUNIT5_PLUGIN] if uses_platform else [PIT], transitive=True)
    # The tests must run on the project's JUnit, not on one that the plugin brings.
    return [jar for jar in jars if not jar.name.startswith("junit-")]


def _no_name_lookups(folder: Path) -> str:
    return f"-Djdk.net.hosts.file={folder / EMPTY_HOSTS_FILE}"


def flags(options: dict[str, str]) -> list[str]:
    return [f"--{name}={value}" for name, value in options.items() if value]
