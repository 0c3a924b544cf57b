"""The two tools' command lines for a library. Both run in its laid-out folder and get the same work."""

import os
from pathlib import Path

from benchmark import maven
from benchmark.project import (
    CLASSES,
    EMPTY_HOSTS_FILE,
    LIBRARY_LIST,
    SOURCES,
    TEST_CLASSES,
    Project,
    libraries,
    platform_version,
)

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
        **{name: ",".join(globs) for name, globs in opflip_scope(project).items()},
    }
    return [str(binary), "run", CLASSES, *flags(options), *(f"--jvm-arg={arg}" for arg in jvm_args(project, folder))]


def opflip_scope(project: Project) -> dict[str, list[str]]:
    return {
        "target-classes": project.classes,
        "target-tests": project.tests,
        "excluded-test-classes": project.excluded_tests,
    }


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
        "jvmArgs": ",".join(jvm_args(project, folder)),
    }
    main_class = "org.pitest.mutationtest.commandline.MutationCoverageReport"
    # PIT prefers its own class path, so it would mutate its own copy of a library that it depends on.
    tool_class_path = [folder / CLASSES, *_pit_jars(jars)]
    return ["java", "-cp", os.pathsep.join(map(str, tool_class_path)), main_class, *flags(options)]


def _pit_jars(project_jars: list[Path]) -> list[Path]:
    jars = maven.fetch([PIT, PIT_JUNIT5_PLUGIN] if platform_version(project_jars) else [PIT], transitive=True)
    # The tests must run on the project's JUnit, not on one that the plugin brings.
    return [jar for jar in jars if not jar.name.startswith("junit-")]


def jvm_args(project: Project, folder: Path) -> list[str]:
    no_name_lookups = f"-Djdk.net.hosts.file={folder / EMPTY_HOSTS_FILE}"
    return [no_name_lookups, *project.jvm_args]


def flags(options: dict[str, str]) -> list[str]:
    return [f"--{name}={value}" for name, value in options.items() if value]
