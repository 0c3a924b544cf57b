"""The table of libraries, and how one is laid out on disk for its tests to run."""

import shutil
import tomllib
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from benchmark import maven

CLASSES = "target/classes"
TEST_CLASSES = "target/test-classes"
SOURCES = "src/main/java"
LIBRARY_LIST = "libraries.txt"
EMPTY_HOSTS_FILE = "hosts"


@dataclass(frozen=True)
class Project:
    name: str
    artifact: str
    classes: list[str]
    tests: list[str]
    excluded_tests: list[str] = field(default_factory=list)
    jvm_args: list[str] = field(default_factory=list)
    has_test_sources: bool = True
    is_extra: bool = False


def load_projects() -> dict[str, Project]:
    table = tomllib.loads(Path(__file__).with_name("projects.toml").read_text())
    return {name: Project(name, **row) for name, row in table.items()}


def lay_out(project: Project, cache: Path, folder: Path) -> None:
    """Fills the folder anew, so that no run sees the files that another one's mutants left."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_pristine_copy(project, cache), folder)


def libraries(folder: Path) -> list[Path]:
    """The jars that the tests in a laid-out folder need."""
    return [Path(line) for line in (folder / LIBRARY_LIST).read_text().splitlines()]


def platform_version(jars: list[Path]) -> str | None:
    """The version of the JUnit Platform, if the tests run on it."""
    return next((jar.parent.name for jar in jars if jar.name.startswith("junit-platform-engine")), None)


def _pristine_copy(project: Project, cache: Path) -> Path:
    folder = cache / "downloads" / project.artifact.replace(":", "-")
    if (folder / LIBRARY_LIST).exists() and all(jar.exists() for jar in libraries(folder)):
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    variants = [project.artifact + classifier for classifier in ("", ":tests", ":sources")]
    main, tests, sources = maven.fetch(variants, transitive=False)
    _unpack(main, folder / CLASSES, lambda name: not name.endswith("module-info.class"))
    _unpack(tests, folder / TEST_CLASSES, lambda name: not name.endswith("module-info.class"))
    _unpack(sources, folder / SOURCES, lambda name: name.endswith(".java"))
    if project.has_test_sources:
        # Some tests open their data by its path in the source tree.
        (test_sources,) = maven.fetch([f"{project.artifact}:test-sources"], transitive=False)
        _unpack(test_sources, folder / "src/test/resources", lambda name: not name.endswith(".java"))
    (folder / EMPTY_HOSTS_FILE).touch()
    jars = maven.class_path(main.with_suffix(".pom").read_text(encoding="utf-8"))
    # Written last: it marks the folder as complete.
    (folder / LIBRARY_LIST).write_text("".join(f"{jar}\n" for jar in jars + _missing_launcher(jars)))
    return folder


def _unpack(jar: Path, folder: Path, wanted: Callable[[str], bool]) -> None:
    with zipfile.ZipFile(jar) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if wanted(name)])


def _missing_launcher(jars: list[Path]) -> list[Path]:
    """Surefire brings the Platform's launcher, so poms leave it out, but PIT needs it on the class path."""
    version = platform_version(jars)
    if not version or any(jar.name.startswith("junit-platform-launcher") for jar in jars):
        return []
    launcher = f"org.junit.platform:junit-platform-launcher:{version}"
    return maven.fetch([launcher], transitive=False)
