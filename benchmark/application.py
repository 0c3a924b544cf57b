"""The applications under `applications/`, and how one is made ready for a Maven goal."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from benchmark import maven

HOME = Path(__file__).with_name("applications")


@dataclass(frozen=True)
class Application:
    name: str


def load_applications() -> dict[str, Application]:
    return {pom.parent.name: Application(pom.parent.name) for pom in sorted(HOME.glob("*/pom.xml"))}


def build(application: Application, folder: Path, plugin: maven.Plugin) -> None:
    """Compiles a new copy in place, since Quarkus writes its folder's path into what it builds."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HOME / application.name, folder, ignore=shutil.ignore_patterns("target"))
    maven.declare(plugin, folder / "pom.xml")
    # Asking for help downloads the plugin, which must not count towards its time.
    maven.run(folder, plugin.goal("help"), "test-compile")
