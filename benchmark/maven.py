"""Gets jars through the user's own Maven, so that its mirrors and cache apply."""

import os
import subprocess
import tempfile
from pathlib import Path


class MavenError(Exception):
    """Maven could not resolve something."""


def class_path(pom: str) -> list[Path]:
    """The test class path of the project that this pom text describes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(pom, encoding="utf-8")
        command = ["mvn", "--batch-mode", "--quiet", "dependency:build-classpath", "-Dmdep.outputFile=jars.txt"]
        maven = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if maven.returncode != 0:
            raise MavenError(maven.stdout + maven.stderr)
        return [Path(jar) for jar in Path(folder, "jars.txt").read_text().split(os.pathsep)]


def fetch(artifacts: list[str], *, transitive: bool) -> list[Path]:
    """The jars of these `group:name:version[:classifier]` coordinates, in their order."""
    dependencies = "".join(_dependency(artifact, transitive=transitive) for artifact in artifacts)
    return class_path(
        "<project><modelVersion>4.0.0</modelVersion>"
        "<groupId>dev.opflip</groupId><artifactId>benchmark</artifactId><version>1</version>"
        f"<dependencies>{dependencies}</dependencies></project>"
    )


def _dependency(artifact: str, *, transitive: bool) -> str:
    parts = zip(("groupId", "artifactId", "version", "classifier"), artifact.split(":"), strict=False)
    elements = "".join(f"<{tag}>{value}</{tag}>" for tag, value in parts)
    if not transitive:
        elements += "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"
    return f"<dependency>{elements}</dependency>"
