"""A library's tests as JUnit's own runner runs them, with no mutation tool."""

import os
import re
import subprocess
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from benchmark import maven
from benchmark.commands import jvm_args
from benchmark.project import CLASSES, TEST_CLASSES, Project, libraries, platform_version


@dataclass(frozen=True)
class Suite:
    folder: Path
    jars: list[Path]
    classes: list[str]
    platform: str | None
    jvm_args: list[str]

    def class_path(self, *first: str) -> str:
        return os.pathsep.join([*first, TEST_CLASSES, CLASSES, *map(str, self.jars)])

    def command(self, classes: list[str], *flags: str, first: tuple[str, ...] = ()) -> list[str]:
        java = ["java", "-ea", *self.jvm_args, *flags, "-cp", self.class_path(*first)]
        if not self.platform:
            return [*java, "org.junit.runner.JUnitCore", *classes]
        has_subcommands = tuple(map(int, self.platform.split(".")[:2])) >= (1, 10)
        launcher = ["org.junit.platform.console.ConsoleLauncher", *(["execute"] if has_subcommands else [])]
        options = ["--fail-if-no-tests", "--details=summary", "--include-classname=.*"]
        return [*java, *launcher, *options, *(f"--select-class={name}" for name in classes)]


def find_suite(project: Project, folder: Path) -> Suite:
    files = (path.relative_to(folder / TEST_CLASSES) for path in (folder / TEST_CLASSES).rglob("*.class"))
    names = sorted(".".join(path.with_suffix("").parts) for path in files if "$" not in path.name)
    names = [name for name in names if _matches(name, project.tests) and not _matches(name, project.excluded_tests)]
    declarations = subprocess.check_output(["javap", "-cp", TEST_CLASSES, *names], cwd=folder, text=True)
    abstract = set(re.findall(r"abstract class ([\w.]+)", declarations))
    jars = libraries(folder)
    if platform := platform_version(jars):
        jars += maven.fetch([f"org.junit.platform:junit-platform-console-standalone:{platform}"], transitive=False)
    return Suite(folder, jars, [name for name in names if name not in abstract], platform, jvm_args(project, folder))


def _matches(name: str, globs: list[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)
