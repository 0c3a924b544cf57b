"""The rows of the benchmark: each tool prepares a folder and gives the command to time in it."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from benchmark import commands, maven
from benchmark.application import Application, build
from benchmark.project import Project, lay_out
from benchmark.suite import find_suite

PLAIN = "plain"
OPFLIP = "opflip"
NO_SNAPSHOTS = "no-snapshots"
BASELINE = "baseline"
PIT = "pit"
# PIT comes last, so that a failure shows before the long wait.
NAMES = [PLAIN, OPFLIP, NO_SNAPSHOTS, BASELINE, PIT]


class Tool(Protocol):
    def command(self, library: Project, folder: Path, threads: int) -> list[str]: ...

    def plugin(self) -> maven.Plugin: ...

    def goal(self, threads: int) -> list[str]: ...


class Plain:
    """The suite once, in one JVM and with no mutation tool: the floor."""

    def command(self, library: Project, folder: Path, threads: int) -> list[str]:
        suite = find_suite(library, folder)
        return suite.command(suite.classes)

    def plugin(self) -> maven.Plugin:
        """In the version that the application uses."""
        return maven.Plugin(maven.SUREFIRE)

    def goal(self, threads: int) -> list[str]:
        return maven.command(self.plugin().goal("test"), properties={"failIfNoTests": "true"})


@dataclass(frozen=True)
class Opflip:
    binary: Path
    options: dict[str, str] = field(default_factory=dict)

    def command(self, library: Project, folder: Path, threads: int) -> list[str]:
        return commands.opflip_command(self.binary, library, folder, threads) + commands.flags(self.options)

    def plugin(self) -> maven.Plugin:
        """The plugin runs only a binary of its own version."""
        version = subprocess.check_output([self.binary, "--version"], text=True).split()[1]
        return maven.Plugin(f"dev.opflip:opflip-maven-plugin:{version}")

    def goal(self, threads: int) -> list[str]:
        options = {"executable": str(self.binary), "threads": str(threads), "reportDir": commands.REPORT_DIR}
        properties = {f"opflip.{name}": value for name, value in (options | self.options).items()}
        return maven.command(self.plugin().goal("mutate"), properties=properties)


class Pit:
    def command(self, library: Project, folder: Path, threads: int) -> list[str]:
        return commands.pit_command(library, folder, threads)

    def plugin(self) -> maven.Plugin:
        return maven.Plugin(f"org.pitest:pitest-maven:{commands.PIT_VERSION}", (commands.PIT_JUNIT5_PLUGIN,))

    def goal(self, threads: int) -> list[str]:
        properties = {
            "threads": str(threads),
            "reportsDirectory": commands.REPORT_DIR,
            "outputFormats": "XML",
            # PIT's JVMs would otherwise fight over Quarkus's fixed test port.
            "argLine": "-Dquarkus.http.test-port=0",
        }
        return maven.command(self.plugin().goal("mutationCoverage"), properties=properties)


def available(opflip: Path, baseline: Path | None) -> dict[str, Tool]:
    tools: dict[str, Tool] = {
        PLAIN: Plain(),
        OPFLIP: Opflip(opflip.resolve()),
        NO_SNAPSHOTS: Opflip(opflip.resolve(), {"snapshots": "false"}),
        PIT: Pit(),
    }
    if baseline:
        tools[BASELINE] = Opflip(baseline.resolve())
    return tools


def prepare(tool: Tool, subject: Project | Application, cache: Path, folder: Path, threads: int) -> list[str]:
    """Fills the folder, and returns the command to time there."""
    if isinstance(subject, Application):
        build(subject, folder, tool.plugin())
        return tool.goal(threads)
    lay_out(subject, cache, folder)
    return tool.command(subject, folder, threads)
