"""Gets jars and runs goals through the user's own Maven, so that its mirrors and cache apply."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

SUREFIRE = "org.apache.maven.plugins:maven-surefire-plugin"


class MavenError(Exception):
    """Maven could not resolve or build something."""


@dataclass(frozen=True)
class Plugin:
    artifact: str
    dependencies: tuple[str, ...] = ()

    def goal(self, name: str) -> str:
        return f"{self.artifact}:{name}"


def command(*arguments: str, properties: dict[str, str] | None = None) -> list[str]:
    return ["mvn", "--batch-mode", *arguments, *(f"-D{name}={value}" for name, value in (properties or {}).items())]


def run(folder: Path, *arguments: str) -> None:
    maven = subprocess.run(command("--quiet", *arguments), cwd=folder, capture_output=True, text=True, check=False)
    if maven.returncode != 0:
        raise MavenError(maven.stdout + maven.stderr)


def declare(plugin: Plugin, pom: Path) -> None:
    """Adds the plugin to a pom that has no profiles. No command line can give a plugin its dependencies."""
    dependencies = "".join(_dependency(artifact, transitive=True) for artifact in plugin.dependencies)
    profiles = (
        "<profiles><profile><id>benchmark</id><activation><activeByDefault>true</activeByDefault></activation>"
        f"<build><plugins><plugin>{_coordinates(plugin.artifact)}<dependencies>{dependencies}</dependencies>"
        "</plugin></plugins></build></profile></profiles>"
    )
    pom.write_text(pom.read_text(encoding="utf-8").replace("</project>", f"{profiles}</project>"), encoding="utf-8")


def class_path(pom: str) -> list[Path]:
    """The test class path of the project that this pom text describes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(pom, encoding="utf-8")
        run(Path(folder), "dependency:build-classpath", "-Dmdep.outputFile=jars.txt")
        return [Path(jar) for jar in Path(folder, "jars.txt").read_text().split(os.pathsep)]


def fetch(artifacts: list[str], *, transitive: bool) -> list[Path]:
    """The jars of these `group:name:version[:classifier]` coordinates, in their order."""
    return class_path(pom_text(artifacts, transitive=transitive))


def pom_text(artifacts: list[str], *, transitive: bool, plugins: tuple[str, ...] = ()) -> str:
    dependencies = "".join(_dependency(artifact, transitive=transitive) for artifact in artifacts)
    declarations = "".join(f"<plugin>{_coordinates(plugin)}</plugin>" for plugin in plugins)
    return (
        "<project><modelVersion>4.0.0</modelVersion>"
        "<groupId>dev.opflip</groupId><artifactId>benchmark</artifactId><version>1</version>"
        f"<dependencies>{dependencies}</dependencies><build><plugins>{declarations}</plugins></build></project>"
    )


def artifacts_of(jars: list[Path]) -> list[str]:
    """The reverse of `fetch`, from each jar's place in the local repository."""
    repository = fetch(["junit:junit:4.13.2"], transitive=False)[0].parents[3]
    artifacts = []
    for jar in jars:
        *group, name, version = jar.parent.relative_to(repository).parts
        classifier = jar.stem.removeprefix(f"{name}-{version}").replace("-", ":", 1)
        artifacts.append(f"{'.'.join(group)}:{name}:{version}{classifier}")
    return artifacts


def _coordinates(artifact: str) -> str:
    parts = zip(("groupId", "artifactId", "version", "classifier"), artifact.split(":"), strict=False)
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in parts)


def _dependency(artifact: str, *, transitive: bool) -> str:
    elements = _coordinates(artifact)
    if not transitive:
        elements += "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"
    return f"<dependency>{elements}</dependency>"
